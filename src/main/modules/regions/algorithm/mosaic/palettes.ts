// A photo's palette says which of 8 × 8 × 8 bins of colour its mosaic has a cell in. A photo can contain a query only
// if it has all of the query's colours, so in a large library palettes spare the cascades most of the mosaics.
import type { Rows } from '../../../../compute/rows.ts';
import { allocateZeros, copyIn, withScratch } from '../../../../compute/scratch.ts';
import { palettesKernel } from './generated/palettes.ts';
import { PLANES_BYTES } from './mosaic.ts';

/** The least and the greatest value that a cell may have in each channel. Channels that are left out may have any. */
export type ColourRange = { low: number; high: number }[];

/** Where each channel's bins part. They are narrow near grey, where most cells lie. */
const EDGES = [
  [32, 64, 96, 128, 160, 192, 224],
  [84, 104, 116, 124, 132, 142, 160],
  [100, 116, 124, 132, 141, 153, 174],
];
/** In bytes of a block: from one bin to the next in each channel. */
const STRIDES = [1024, 128, 16];
const BLOCK = { photos: 128, bytes: 8192 };
/** In levels: how far a colour may lie outside its range. The next is tried while too few photos pass. */
const TOLERANCES = [2, 5, 9, 14, 22, 32, 48, 72];

/** For each channel and value, its part of a bin's place in a block. */
const PLACES = Uint16Array.from({ length: 256 * EDGES.length }, (_, at) => {
  const channel = at >> 8;
  return STRIDES[channel] * EDGES[channel].filter((edge) => (at & 255) >= edge).length;
});

/** The places of the first and the last bin of a colour, in each channel. */
type Box = [number, number][];

function boxOf(colour: ColourRange, tolerance: number): Box {
  return EDGES.map((_, channel) => {
    const { low, high } = colour[channel] ?? { low: 0, high: 255 };
    const placeOf = (value: number) => PLACES[256 * channel + Math.max(0, Math.min(255, value))];
    return [placeOf(low - tolerance), placeOf(high + tolerance)];
  });
}

const contains = (outer: Box, inner: Box) =>
  outer.every(([first, last], channel) => first <= inner[channel][0] && inner[channel][1] <= last);

/** The colours as the kernel reads them, without any that another implies. */
function listBins(colours: readonly ColourRange[], tolerance: number): Int32Array {
  let boxes: Box[] = [];
  for (const colour of colours) {
    const box = boxOf(colour, tolerance);
    if (!boxes.some((other) => contains(box, other))) boxes = [...boxes.filter((other) => !contains(other, box)), box];
  }
  const places: number[] = [];
  for (const [lumas, blues, reds] of boxes) {
    for (let luma = lumas[0]; luma <= lumas[1]; luma += STRIDES[0]) {
      for (let blue = blues[0]; blue <= blues[1]; blue += STRIDES[1]) {
        for (let red = reds[0]; red <= reds[1]; red += STRIDES[2]) places.push(luma + blue + red);
      }
    }
    places.push(-1);
  }
  return new Int32Array(places);
}

/** The palettes of a store's mosaics. They are made when a search first needs them, and take 64 bytes a photo. */
export class Palettes {
  readonly #mosaics: Rows;
  readonly #kernel = palettesKernel();
  readonly #places = copyIn(this.#kernel, PLACES);
  readonly #copies = this.#kernel.allocate(BLOCK.photos * PLANES_BYTES);
  readonly #blocks = this.#kernel.allocate(0);
  /** For each block that there is memory for. */
  readonly #isCurrent: boolean[] = [];

  constructor(mosaics: Rows) {
    this.#mosaics = mosaics;
  }

  get byteLength(): number {
    return this.#isCurrent.length * BLOCK.bytes;
  }

  outdate(slot: number): void {
    const block = Math.floor(slot / BLOCK.photos);
    if (block < this.#isCurrent.length) this.#isCurrent[block] = false;
  }

  /** Those of these photos that have all the colours of any one set, or come nearest to it: at least `least` of them. */
  having(sets: readonly (readonly ColourRange[])[], ids: Int32Array, least: number): Int32Array {
    const { slots } = this.#mosaics;
    const blocks = Math.ceil(slots.count / BLOCK.photos);
    this.#encode(blocks);
    return withScratch(this.#kernel, (kernel) => {
      const foundAt = allocateZeros(kernel, 16 * blocks);
      const kept = new Int32Array(ids.length);
      for (const tolerance of TOLERANCES) {
        for (const colours of sets) {
          const bins = listBins(colours, tolerance);
          const first = copyIn(kernel, bins);
          kernel.exports.markHaving(this.#blocks, blocks, first, first + bins.byteLength, foundAt);
        }
        const found = kernel.ints(foundAt, 4 * blocks);
        let count = 0;
        for (let index = 0; index < ids.length; index++) {
          const slot = slots.slotOf(ids[index]);
          kept[count] = ids[index];
          count += (found[slot >> 5] >> (slot & 31)) & 1;
        }
        if (count >= least) return kept.subarray(0, count);
      }
      return ids;
    });
  }

  #encode(blocks: number): void {
    const [kernel, mosaics, bytes] = [this.#kernel, this.#mosaics, BLOCK.photos * PLANES_BYTES];
    if (blocks > this.#isCurrent.length) kernel.allocate((blocks - this.#isCurrent.length) * BLOCK.bytes);
    for (let block = 0; block < blocks; block++) {
      if (this.#isCurrent[block]) continue;
      kernel.memory.set(mosaics.kernel.bytes(mosaics.base + block * bytes, bytes), this.#copies);
      kernel.exports.encode(this.#copies, this.#places, this.#blocks + block * BLOCK.bytes);
      this.#isCurrent[block] = true;
    }
  }
}
