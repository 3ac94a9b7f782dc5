/** Left, top, right and bottom, as fractions of a picture. */
export type CropBox = [number, number, number, number];

export const UNTRIMMED: CropBox = [0, 0, 1, 1];

/** How far each edge lies inside the picture. */
const trimsOf = (crop: CropBox) => crop.map((edge, index) => (index < 2 ? edge : 1 - edge));

export function isUntrimmed(crop: CropBox, error: number): boolean {
  return trimsOf(crop).every((trim) => Math.abs(trim) < error);
}

/** A trimmed copy lies inside its original. When each shows what the other lacks, the camera has moved. */
export function isNested(crop: CropBox, error: number): boolean {
  const trims = trimsOf(crop);
  return Math.min(...trims) > -error || Math.max(...trims) < error;
}
