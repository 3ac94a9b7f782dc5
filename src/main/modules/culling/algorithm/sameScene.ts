import { halvePlane, MINIATURE_SIDE } from '../../../compute/fingerprint/miniature.ts';

const SIDE = MINIATURE_SIDE / 2;
const MIN_CORRELATION = 0.7;
/** In cells: a camera that follows its subject moves this far between two frames. */
const SHIFTS = [0, -1, 1, -2, 2];

/** Pearson's, over the cells that the two have in common once `b` is shifted. */
function correlation(a: Uint8Array, b: Uint8Array, dx: number, dy: number): number {
  let [count, sumA, sumB, squaresA, squaresB, products] = [0, 0, 0, 0, 0, 0];
  for (let y = Math.max(0, -dy); y < Math.min(SIDE, SIDE - dy); y++) {
    for (let x = Math.max(0, -dx); x < Math.min(SIDE, SIDE - dx); x++, count++) {
      const first = a[y * SIDE + x];
      const second = b[(y + dy) * SIDE + x + dx];
      sumA += first;
      sumB += second;
      squaresA += first ** 2;
      squaresB += second ** 2;
      products += first * second;
    }
  }
  return (count * products - sumA * sumB) / Math.sqrt((count * squaresA - sumA ** 2) * (count * squaresB - sumB ** 2));
}

/** Whether two miniatures have one layout of light and dark, whatever their exposures. */
export function showSameScene(first: Uint8Array, second: Uint8Array): boolean {
  const [a, b] = [first, second].map((plane) => halvePlane(plane, MINIATURE_SIDE, new Uint8Array(SIDE ** 2)));
  return SHIFTS.some((dy) => SHIFTS.some((dx) => correlation(a, b, dx, dy) >= MIN_CORRELATION));
}
