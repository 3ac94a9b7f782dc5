// How far a file's compression can have moved its pixels.
import type { FileType } from '../../../shared/contract/browse.ts';
import { type JpegHeader, MARKER, readJpegHeader } from '../../media/formats/jpegHeader.ts';
import { TERMS } from './algorithm/proof/blocks.ts';

/** A JPEG lists its steps along the diagonals of the block, back and forth. */
const ZIGZAG = Array.from({ length: TERMS }, (_, term) => {
  const [row, diagonal] = [term >> 3, (term >> 3) + (term & 7)];
  return { term, rank: 16 * diagonal + (diagonal % 2 ? row : -row) };
})
  .sort((a, b) => a.rank - b.rank)
  .map(({ term }) => term);

const LOSSLESS_STEPS: number[] = Array(2 * TERMS).fill(0);
/**
 * The newer formats vary their steps from block to block. These are as fine as their best settings, since coarser ones
 * would forgive a changed digit. Harder compression shows in many blocks, which widens the allowance by itself.
 */
const ASSUMED_STEPS = LOSSLESS_STEPS.map((_, at) => (at % TERMS === 0 ? 8 : 10));

function jpegSteps({ segments, components }: JpegHeader): number[] {
  const tables = new Map<number, number[]>();
  for (const segment of segments.get(MARKER.quantisers) ?? []) {
    for (let at = 0, width = 1; at < segment.length; at += 1 + width * TERMS) {
      width = segment[at] >> 4 ? 2 : 1;
      const steps: number[] = [];
      for (const [index, term] of ZIGZAG.entries()) steps[term] = segment.readUIntBE(at + 1 + width * index, width);
      tables.set(segment[at] & 15, steps);
    }
  }
  const [luma, colour = luma] = components;
  return [luma, colour].flatMap(({ quantiser }) => tables.get(quantiser) ?? LOSSLESS_STEPS.slice(TERMS));
}

export interface Encoding {
  /** The 64 quantisation steps of brightness, and then those of colour. All zero in a lossless file. */
  steps: number[];
  /** False where they are assumed. */
  isStated: boolean;
}

export function encodingOf(bytes: Buffer, type: FileType): Encoding {
  const header = type === 'jpeg' && readJpegHeader(bytes);
  if (header) return { steps: jpegSteps(header), isStated: true };
  const isLossy = type === 'webp' ? bytes.includes('VP8 ') : ['avif', 'heic', 'jxl'].includes(type);
  return { steps: isLossy ? ASSUMED_STEPS : LOSSLESS_STEPS, isStated: !isLossy };
}
