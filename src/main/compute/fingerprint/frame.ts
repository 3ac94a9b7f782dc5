/** Left, top, right and bottom, as fractions of a picture. */
export type Frame = [number, number, number, number];

export const UNTRIMMED: Frame = [0, 0, 1, 1];

/** How far each edge lies inside the picture. */
const trimsOf = (frame: Frame) => frame.map((edge, index) => (index < 2 ? edge : 1 - edge));

export function isUntrimmed(frame: Frame, error: number): boolean {
  return trimsOf(frame).every((trim) => Math.abs(trim) < error);
}

/** A trimmed copy lies inside its original. When each shows what the other lacks, the camera has moved. */
export function isNested(frame: Frame, error: number): boolean {
  const trims = trimsOf(frame);
  return Math.min(...trims) > -error || Math.max(...trims) < error;
}
