/** Row by row. */
export type Matrix = Float64Array[];

/** The lower triangle L with L × Lᵀ equal to a symmetric, positive definite matrix. Reads its lower triangle. */
export function cholesky(matrix: Matrix): Matrix {
  const lower = matrix.map((row) => new Float64Array(row.length));
  lower.forEach((row, i) => {
    for (let j = 0; j <= i; j++) {
      const other = lower[j];
      let rest = matrix[i][j];
      for (let k = 0; k < j; k++) rest -= row[k] * other[k];
      row[j] = i === j ? Math.sqrt(Math.max(rest, 1e-9)) : rest / other[j];
    }
  });
  return lower;
}

/** x such that Lᵀ × x = b. */
export function solveTransposed(lower: Matrix, b: ArrayLike<number>): Float64Array {
  const x = new Float64Array(b);
  for (let i = x.length - 1; i >= 0; i--) {
    const row = lower[i];
    x[i] /= row[i];
    for (let k = 0; k < i; k++) x[k] -= row[k] * x[i];
  }
  return x;
}

/** x such that L × Lᵀ × x = b. */
export function solve(lower: Matrix, b: ArrayLike<number>): Float64Array {
  const y = new Float64Array(b);
  lower.forEach((row, i) => {
    for (let k = 0; k < i; k++) y[i] -= row[k] * y[k];
    y[i] /= row[i];
  });
  return solveTransposed(lower, y);
}
