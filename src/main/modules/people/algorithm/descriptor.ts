// The `faces` descriptor: one row for each face that was found in a picture.
import type { Rect } from '../../../../shared/contract/query.ts';

export const FACES = 'faces';
export const VECTOR_BYTES = 128;
/** For `encodeVector`. Components past ±0.36 are rare. */
export const FACE_SCALE = 350;

export interface FoundFace {
  rect: Rect;
  /** The detector's, from 0 to 1. */
  score: number;
  /** Its width, in the pixels that its vector was made from. */
  pixels: number;
  /** How far its nose lies from the middle of its eyes, in distances between them. */
  turn: number;
  /** Fine detail against all contrast. */
  sharpness: number;
  vector: Uint8Array;
}

const MEASURE_BYTES = 8 * 4;
const ROW_BYTES = MEASURE_BYTES + VECTOR_BYTES;

/** A face has quality 1 at the nearest of these limits. */
const CLEAR = { score: 0.8, pixels: 40, turn: 0.5, sharpness: 0.35 };

/** From 1 on, a face is clear. One that is tiny, blurred or turned away may join a person, but never founds one. */
export function qualityOf({ score, pixels, turn, sharpness }: FoundFace): number {
  const margins = [score / CLEAR.score, pixels / CLEAR.pixels, 2 - turn / CLEAR.turn, sharpness / CLEAR.sharpness];
  if (Math.min(...margins) < 1) return Math.max(0, Math.min(...margins));
  // Among the clear, the best makes its person's cover.
  return margins.reduce((product, margin) => product * Math.min(margin, 3), 1) ** (1 / margins.length);
}

export function encodeFaces(faces: FoundFace[]): Uint8Array {
  const bytes = new Uint8Array(faces.length * ROW_BYTES);
  for (const [row, { rect, score, pixels, turn, sharpness, vector }] of faces.entries()) {
    new Float32Array(bytes.buffer, row * ROW_BYTES).set([...rect, score, pixels, turn, sharpness]);
    bytes.set(vector, row * ROW_BYTES + MEASURE_BYTES);
  }
  return bytes;
}

export function decodeFaces(stored: Uint8Array): FoundFace[] {
  const { buffer } = new Uint8Array(stored);
  return Array.from({ length: stored.length / ROW_BYTES }, (_, row) => {
    const [x, y, width, height, score, pixels, turn, sharpness] = new Float32Array(buffer, row * ROW_BYTES, 8);
    const vector = new Uint8Array(buffer, row * ROW_BYTES + MEASURE_BYTES, VECTOR_BYTES);
    return { rect: [x, y, width, height], score, pixels, turn, sharpness, vector };
  });
}
