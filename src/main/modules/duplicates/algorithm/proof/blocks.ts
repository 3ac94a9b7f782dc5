// Measures, block by block, what a picture shows that resizing and compressing its reference cannot explain.
import type { Pixels } from '../../../../compute/pixels.ts';
import { allocateZeros, copyIn, scratchKernel } from '../../../../compute/scratch.ts';
import { blocksKernel } from './generated/blocks.ts';
import { fitResampling, NO_RESAMPLING, shiftAt } from './resampling.ts';

/** How the copy is said to have been made from the reference. */
export interface Processing {
  resizing: 'none' | 'reduced' | 'enlarged';
  /** The copy's quantisation steps, as in `Encoding`. */
  steps: number[];
}

export const TILE = 16;
/** The rows that the kernel reads above and below a tile. */
const MARGIN = 2;
const BAND = TILE + 2 * MARGIN;
const LUMA_BLOCKS = 4;
const BLOCKS = 6;
export const TERMS = 64;

/** What the kernel gives for each block, in levels. */
export const MEASURE = {
  /** The error beyond what rounding to the steps can cause. */
  excess: 0,
  /** The most that rounding can have taken from the reference. */
  loss: 1,
  detail: 2,
  /** How far the mean has moved. */
  drift: 3,
  /** The sum, in steps, of the errors in the terms that the copy kept; and their count. */
  rounding: 4,
  rounded: 5,
  mean: 6,
};
const MEASURES = Object.keys(MEASURE).length;

/** One block of the copy against the same of the reference. The object is used again for the next. */
export interface Block {
  /** Brightness, blue or red. */
  channel: number;
  measures: Float32Array;
  /** The most detail in any block of its tile and kind, since resizing spreads an edge over its neighbours. */
  detailNearby: number;
}

const weightsUpTo = (frequency: number) =>
  Array.from({ length: TERMS }, (_, term) => Math.exp(-((Math.hypot(term >> 3, term & 7) / frequency) ** 2) / 2));
/** Reducing and colour subsampling leave only the coarser terms dependable. An enlargement shows by lacking the finer. */
const COARSE = Float32Array.from([...weightsUpTo(3.5), ...weightsUpTo(2)]);
const FINE = Float32Array.from([...weightsUpTo(Infinity), ...weightsUpTo(2)]);
const COSINES = Float32Array.from({ length: TERMS }, (_, at) =>
  at < 8 ? Math.SQRT1_2 / 2 : Math.cos(((2 * (at & 7) + 1) * (at >> 3) * Math.PI) / 16) / 2,
);

const withKernel = scratchKernel(blocksKernel);

/** Gives `take` every block of two pictures of one size. The kernel holds only one row of tiles at a time. */
export function compareBlocks(
  reference: Pixels,
  copy: Pixels,
  processing: Processing,
  take: (block: Block) => void,
): void {
  const { width, height } = copy;
  const { x, y } = processing.resizing === 'none' ? NO_RESAMPLING : fitResampling(reference, copy);
  withKernel((kernel) => {
    const { setCosines, compareTile } = kernel.exports;
    setCosines(copyIn(kernel, COSINES));
    const steps = copyIn(kernel, Float32Array.from(processing.steps));
    const weights = copyIn(kernel, processing.resizing === 'enlarged' ? FINE : COARSE);
    const row = 3 * width;
    const bands = [reference, copy].map(({ rgb }) => ({ rgb, address: allocateZeros(kernel, BAND * row) }));
    const [first, second] = bands.map(({ address }) => address);
    const output = allocateZeros(kernel, 4 * BLOCKS * MEASURES);
    const blocks: Block[] = Array.from({ length: BLOCKS }, (_, index) => ({
      channel: Math.max(0, index + 1 - LUMA_BLOCKS),
      measures: kernel.floats(output + 4 * index * MEASURES, MEASURES),
      detailNearby: 0,
    }));
    const detailOf = (index: number) => blocks[index].measures[MEASURE.detail];

    for (let top = 0; top < height; top += TILE) {
      for (const { rgb, address } of bands) {
        for (let line = 0; line < BAND; line++) {
          const start = row * Math.max(0, Math.min(height - 1, top + line - MARGIN));
          kernel.bytes(address + line * row, row).set(rgb.subarray(start, start + row));
        }
      }
      const shiftY = shiftAt(y, (top + TILE / 2) / height);
      for (let left = 0; left < width; left += TILE) {
        const shiftX = shiftAt(x, (left + TILE / 2) / width);
        compareTile(first, second, width, left, height - top, shiftX, shiftY, x.blur, y.blur, steps, weights, output);
        const luma = Math.max(detailOf(0), detailOf(1), detailOf(2), detailOf(3));
        const colour = Math.sqrt(detailOf(4) ** 2 + detailOf(5) ** 2);
        for (const block of blocks) {
          block.detailNearby = block.channel === 0 ? luma : colour;
          take(block);
        }
      }
    }
  });
}
