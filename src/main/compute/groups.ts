/** The paper's three groups of examples. */
export interface Groups<Member> {
  positive: readonly Member[];
  negative: readonly Member[];
  neutral: readonly Member[];
}

export function mapGroups<From, To>(groups: Groups<From>, change: (member: From) => To): Groups<To> {
  return {
    positive: groups.positive.map(change),
    negative: groups.negative.map(change),
    neutral: groups.neutral.map(change),
  };
}

export function meanOf(vectors: readonly ArrayLike<number>[]): Float32Array {
  if (vectors.length === 1 && vectors[0] instanceof Float32Array) return vectors[0];
  const sums = new Float64Array(vectors[0].length);
  for (const vector of vectors) {
    for (let feature = 0; feature < sums.length; feature++) sums[feature] += vector[feature];
  }
  for (let feature = 0; feature < sums.length; feature++) sums[feature] /= vectors.length;
  return new Float32Array(sums);
}

export function sumOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum;
}
