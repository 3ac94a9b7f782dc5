import { allocateZeros, copyIn } from '../scratch.ts';
import { type ColourPlanes, pool, sharesOf, withColourKernel } from './planes.ts';

/** Where the bins lie on each axis. A pixel is shared between the bins around it, so a slight shift changes little. */
const HUES = [0, 16, 32, 48, 72, 112, 144, 160, 192, 232];
const SATURATIONS = [10, 70, 190];
const VALUES = [16, 80, 160, 240];
/** A pixel is coherent when its neighbours are within this many levels of it in red, green and blue. */
const COHERENCE_TOLERANCE = 24;
const CELL_BYTES = 16;

/** Black, then for each lighter value its grey and every hue at each saturation. */
const BINS_A_VALUE = 1 + HUES.length * (SATURATIONS.length - 1);
export const COLOUR_BINS = 1 + (VALUES.length - 1) * BINS_A_VALUE;
export const HUE_BINS = HUES.length;
const CELLS = HUES.length * SATURATIONS.length * VALUES.length;

function binOfCell(cell: number): number {
  const hue = cell % HUES.length;
  const saturation = Math.floor(cell / HUES.length) % SATURATIONS.length;
  const value = Math.floor(cell / HUES.length / SATURATIONS.length);
  if (value === 0) return 0;
  return 1 + (value - 1) * BINS_A_VALUE + (saturation === 0 ? 0 : 1 + (saturation - 1) * HUES.length + hue);
}
const BIN_OF_CELL = Uint8Array.from({ length: CELLS }, (_, cell) => binOfCell(cell));

/** For each level of each axis: the offsets of the cells below and above it, and the upper one's share. */
function axisTables(): DataView {
  const table = new DataView(new ArrayBuffer(3 * 256 * 12));
  const axes = [
    { nodes: [...HUES, 256], stride: 1, length: HUES.length },
    { nodes: SATURATIONS, stride: HUES.length, length: SATURATIONS.length },
    { nodes: VALUES, stride: HUES.length * SATURATIONS.length, length: VALUES.length },
  ];
  axes.forEach(({ nodes, stride, length }, axis) => {
    for (let level = 0; level < 256; level++) {
      const below = Math.min(
        nodes.length - 2,
        Math.max(
          0,
          nodes.findLastIndex((node) => node <= level),
        ),
      );
      const share = (level - nodes[below]) / (nodes[below + 1] - nodes[below]);
      const entry = 12 * (256 * axis + level);
      table.setInt32(entry, below * stride * CELL_BYTES, true);
      table.setInt32(entry + 4, ((below + 1) % length) * stride * CELL_BYTES, true);
      table.setFloat32(entry + 8, Math.min(1, Math.max(0, share)), true);
    }
  });
  return table;
}
const AXES = axisTables();

/** The hue of a bin, from 0 to `HUE_BINS - 1`, or `HUE_BINS` for black and the greys. */
function hueOfBin(bin: number): number {
  const inValue = bin === 0 ? 0 : (bin - 1) % BINS_A_VALUE;
  return inValue === 0 ? HUE_BINS : (inValue - 1) % HUE_BINS;
}

/** Shares of the pixels, by colour. `coherent` counts only those inside an area of one colour, so adds up to less. */
export function colourHistograms({ pixels, hue, saturation, value }: ColourPlanes) {
  const [whole, centre, coherent] = withColourKernel((kernel) => {
    const count = hue.values.length;
    const planes = kernel.allocate(3 * count);
    for (const [index, { values }] of [hue, saturation, value].entries())
      kernel.bytes(planes + index * count, count).set(values);
    const cells = allocateZeros(kernel, CELLS * CELL_BYTES);
    const [rgb, axes] = [copyIn(kernel, pixels.rgb), copyIn(kernel, AXES)];
    kernel.exports.fillHistograms(rgb, planes, pixels.width, pixels.height, axes, COHERENCE_TOLERANCE, cells);
    const lanes = kernel.floats(cells, 4 * CELLS);
    return [0, 1, 2].map((lane) => {
      const bins = new Float64Array(COLOUR_BINS);
      for (let cell = 0; cell < CELLS; cell++) bins[BIN_OF_CELL[cell]] += lanes[4 * cell + lane];
      return bins;
    });
  });
  const total = whole.reduce((sum, count) => sum + count);
  const shares = sharesOf(whole);
  return {
    whole: shares,
    centre: sharesOf(centre),
    coherent: coherent.map((count) => count / total),
    hues: pool(shares, HUE_BINS + 1, hueOfBin).subarray(0, HUE_BINS),
  };
}
