// The queries of the Sketch, Colour and Two parts protocols.
import sharp from 'sharp';
import { type Rgb, toHex } from '../../src/shared/colours.ts';
import type { PaintedPart } from '../../src/shared/contract/canvas.ts';
import { PAINT_SIDE } from '../../src/shared/limits.ts';
import { blankPaint, PAINT_PIXELS, toPaintedPart } from '../../src/shared/paint.ts';
import type { Random } from '../../src/shared/random.ts';
import { between } from './regions.ts';

const SKETCH_CELLS = 6;
const UNPAINTED = 0.4;
const MAX_SHIFT = 0.1;
export const SAMPLE_SIDE = 96;

/** The two plain readings of "64 colours". */
export const quantisers = {
  '0, 85, 170, 255': (level: number) => 85 * Math.round(level / 85),
  '32, 96, 160, 224': (level: number) => 32 + 64 * Math.floor(level / 64),
};

/** Evenly spaced pixels of a photo, not averaged. */
export const samplePixels = (path: string): Promise<Buffer> =>
  sharp(path, { autoOrient: true })
    .resize(SAMPLE_SIDE, SAMPLE_SIDE, { fit: 'fill', kernel: 'nearest' })
    .toColourspace('srgb')
    .removeAlpha()
    .raw()
    .toBuffer();

/** The photo shifted by up to a tenth, as 6 × 6 cells in 64 colours, each unpainted with a chance of 0.4. */
export function sketchOf(rgb: Uint8Array, random: Random, quantise: (level: number) => number): PaintedPart {
  const [dx, dy] = [0, 1].map(() => Math.round(between(random, -MAX_SHIFT, MAX_SHIFT) * SAMPLE_SIDE));
  const side = SAMPLE_SIDE / SKETCH_CELLS;
  const within = (at: number) => Math.max(0, Math.min(SAMPLE_SIDE - 1, at));
  const cells = Array.from({ length: SKETCH_CELLS ** 2 }, (_, cell) => {
    const sums = [0, 0, 0];
    for (let pixel = 0; pixel < side * side; pixel++) {
      const x = within((cell % SKETCH_CELLS) * side + (pixel % side) + dx);
      const y = within(Math.floor(cell / SKETCH_CELLS) * side + Math.floor(pixel / side) + dy);
      for (const channel of sums.keys()) sums[channel] += rgb[3 * (y * SAMPLE_SIDE + x) + channel];
    }
    return random() < UNPAINTED ? [0, 0, 0, 0] : [...sums.map((sum) => quantise(sum / side ** 2)), 255];
  });
  const paint = blankPaint();
  const cellOf = (at: number) => Math.floor((at * SKETCH_CELLS) / PAINT_SIDE);
  for (let pixel = 0; pixel < PAINT_PIXELS; pixel++) {
    paint.set(cells[cellOf(Math.floor(pixel / PAINT_SIDE)) * SKETCH_CELLS + cellOf(pixel % PAINT_SIDE)], 4 * pixel);
  }
  return toPaintedPart(paint) ?? sketchOf(rgb, random, quantise);
}

/** Any colour of sRGB, most of which are more vivid than photos are. */
export const randomColour = (random: Random): string =>
  toHex([0, 1, 2].map(() => Math.floor(256 * random())) as unknown as Rgb);
