import { allocateZeros, copyIn } from '../scratch.ts';
import { histogramOf, type Plane, pool, withTextureKernel } from './planes.ts';

const DIRECTIONS = 8;
/** The Sobel responses that part flat from faint, clear and strong gradients. */
const STEEPNESS_BARS = [16, 56, 160] as const;
/** How much a gradient of each steepness counts as an outline. */
const OUTLINE_WEIGHTS = [0, 0.3, 0.7, 1];
const GRID = 3;

export const PATTERN_BINS = 59;
export const GRADIENT_BINS = DIRECTIONS * OUTLINE_WEIGHTS.length;
export const OUTLINE_BINS = (GRID * GRID * DIRECTIONS) / 2;

/** The 58 uniform patterns, whose brighter neighbours form one arc, have a bin each. All others share the last. */
function uniformBins(): number[] {
  let next = 0;
  return Array.from({ length: 256 }, (_, code) => {
    const changes = code ^ ((code >> 1) | ((code & 1) << 7));
    return changes.toString(2).replaceAll('0', '').length <= 2 ? next++ : PATTERN_BINS - 1;
  });
}
const BIN_OF_PATTERN = uniformBins();

type Coder = (
  exports: Parameters<Parameters<typeof withTextureKernel>[0]>[0]['exports'],
  from: number,
  to: number,
) => void;

/** A plane of codes, which mean nothing on its border. */
function coded({ width, height, values }: Plane, code: Coder): Plane {
  return withTextureKernel((kernel) => {
    const codes = allocateZeros(kernel, values.length);
    code(kernel.exports, copyIn(kernel, values), codes);
    return { width, height, values: kernel.bytes(codes, values.length).slice() };
  });
}

const inside = ({ width, height }: Plane) => [1, 1, width - 1, height - 1];

/** The share of each uniform local binary pattern. A neighbour must be brighter by more than `noise` to count. */
export function patternHistogram(plane: Plane, noise: number): Float64Array {
  const codes = coded(plane, (exports, from, to) => exports.binaryPatterns(from, plane.width, plane.height, noise, to));
  return pool(histogramOf(codes, 256, inside(plane)), PATTERN_BINS, (code) => BIN_OF_PATTERN[code]);
}

function gradientCodes(plane: Plane): Plane {
  return coded(plane, (exports, from, to) => exports.gradients(from, plane.width, plane.height, ...STEEPNESS_BARS, to));
}

/** The share of gradients in each of eight directions, for flat ones first and strong ones last. */
export function gradientHistogram(plane: Plane): Float64Array {
  return histogramOf(gradientCodes(plane), GRADIENT_BINS, inside(plane));
}

/** For each cell of a 3×3 grid, how much outline faces each of four directions. It tells rough shapes apart. */
export function outlineHistogram(plane: Plane): Float64Array {
  const codes = gradientCodes(plane);
  const line = (index: number, side: number) => 1 + Math.floor((index * (side - 2)) / GRID);
  const bins = new Float64Array(OUTLINE_BINS);
  for (let cell = 0; cell < GRID * GRID; cell++) {
    const [x, y] = [cell % GRID, Math.floor(cell / GRID)];
    const window = [line(x, plane.width), line(y, plane.height), line(x + 1, plane.width), line(y + 1, plane.height)];
    histogramOf(codes, GRADIENT_BINS, window).forEach((share, code) => {
      // An odd direction lies between two of the four, and gives half to each.
      const half = (share * OUTLINE_WEIGHTS[code >> 3]) / 2;
      bins[4 * cell + ((code >> 1) & 3)] += half;
      bins[4 * cell + (((code + 1) >> 1) & 3)] += half;
    });
  }
  return bins;
}
