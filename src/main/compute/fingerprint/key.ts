// A short vector that changes little under the edits that make a copy, by which candidates are looked up.
import type { YCbCrPlanes } from './miniature.ts';

/** Each map gives its lowest 4 × 4 cosine terms. Higher ones would not survive trimming. */
export const TERMS = 4;
const MAPS = ['brightness', 'edges', 'upright', 'slanted'] as const;
const GRID = 16;

export const KEY_LENGTH = MAPS.length * TERMS * TERMS;
/** The length of every key, so that the dot product of two, over its square, is their correlation. */
export const KEY_NORM = 128;
/** A term fits in seven bits, which the fastest SIMD product needs. */
const MAX_TERM = 63;
/** The share of each side over which a border fades in. */
const TAPER = 0.3;

const termAt = (map: (typeof MAPS)[number], across: number, down: number): number =>
  (MAPS.indexOf(map) * TERMS + down) * TERMS + across;

/** The terms whose signs a copy is likeliest to keep. Mirroring reverses the first, and flipping the second. */
export const STABLEST_TERMS = [
  ...MAPS.flatMap((map) => [
    termAt(map, 1, 0),
    termAt(map, 0, 1),
    termAt(map, 1, 1),
    ...(map === 'brightness' ? [termAt(map, 2, 0), termAt(map, 0, 2), termAt(map, 2, 1), termAt(map, 1, 2)] : []),
  ]),
  ...(['edges', 'upright'] as const).flatMap((map) => [termAt(map, 2, 0), termAt(map, 0, 2)]),
];

/** How far trimming moves each term, roughly and in proportion: finer terms further, and edges further than brightness. */
export const INSTABILITY = Float32Array.from(
  { length: KEY_LENGTH },
  (_, index) => [1, 1.15, 1.45, 1.45][index >> 4] * (1 + 0.35 * Math.hypot(index % TERMS, (index >> 2) % TERMS)),
);

/** Fades the borders, which trimming takes away. */
const FADE = Float32Array.from({ length: GRID }, (_, cell) => {
  const fromEdge = Math.min(cell + 0.5, GRID - cell - 0.5) / GRID;
  return Math.sin((Math.PI / 2) * Math.min(1, fromEdge / TAPER)) ** 2;
});
const COSINES = Array.from({ length: TERMS }, (_, term) =>
  FADE.map((fade, cell) => fade * Math.cos((Math.PI * term * (cell + 0.5)) / GRID) * (term ? 1 : Math.SQRT1_2)),
);

/** Brightness, the strength of edges, how far they are upright rather than level, and which way they slant. */
function mapsOf({ side, luma }: YCbCrPlanes): Float32Array[] {
  const maps = MAPS.map(() => new Float32Array(GRID * GRID));
  const [brightness, edges, upright, slanted] = maps;
  const shift = Math.log2(side / GRID);
  for (let y = 0; y < side; y++) {
    const [above, below] = [y > 0 ? side : 0, y < side - 1 ? side : 0];
    for (let x = 0, at = y * side; x < side; x++, at++) {
      const dx = luma[x < side - 1 ? at + 1 : at] - luma[x > 0 ? at - 1 : at];
      const dy = luma[at + below] - luma[at - above];
      const energy = dx * dx + dy * dy;
      const strength = Math.sqrt(energy);
      // Strong edges count for less than their strength, and the faint steps of JPEG blocks for almost nothing.
      const damping = 1 / ((strength + 4) * Math.sqrt(strength + 30));
      const cell = (y >> shift) * GRID + (x >> shift);
      brightness[cell] += luma[at];
      edges[cell] += energy * damping;
      upright[cell] += (dx * dx - dy * dy) * damping;
      slanted[cell] += 2 * dx * dy * damping;
    }
  }
  return maps;
}

function weighted(values: ArrayLike<number>, start: number, weights: Float32Array): number {
  let sum = 0;
  for (let cell = 0; cell < GRID; cell++) sum += values[start + cell] * weights[cell];
  return sum;
}

function rowSums(map: Float32Array, weights: Float32Array): Float32Array {
  const sums = new Float32Array(GRID);
  for (let y = 0; y < GRID; y++) sums[y] = weighted(map, y * GRID, weights);
  return sums;
}

function withLength(values: number[], length: number): number[] {
  const scale = length / (Math.hypot(...values) + 1e-3);
  return values.map((value) => value * scale);
}

function termsOf(map: Float32Array): number[] {
  const mean = weighted(rowSums(map, FADE), 0, FADE) / FADE.reduce((sum, fade) => sum + fade) ** 2;
  for (let cell = 0; cell < map.length; cell++) map[cell] -= mean;
  const columns = COSINES.map((across) => rowSums(map, across));
  // Photos have most of their energy in the lowest terms, which would otherwise decide alone.
  return COSINES.flatMap((down, v) => columns.map((column, u) => weighted(column, 0, down) * Math.hypot(u, v) ** 0.4));
}

export function keyOf(planes: YCbCrPlanes): Int8Array {
  const terms = mapsOf(planes).flatMap((map) => withLength(termsOf(map), 1));
  // Without the power, the few large terms of a horizon would make all horizons alike.
  const evened = terms.map((term) => Math.sign(term) * Math.abs(term) ** 0.8);
  return Int8Array.from(withLength(evened, KEY_NORM), (term) =>
    Math.max(-MAX_TERM, Math.min(MAX_TERM, Math.round(term))),
  );
}

/** One of the eight ways to turn and mirror a picture is a sum of these. Transposing comes first. */
export const MIRRORED = 1;
export const FLIPPED = 2;
export const TRANSPOSED = 4;

/** The key that the picture would have in another orientation. */
export function orientKey(key: Int8Array, orientation: number): Int8Array {
  return key.map((_, index) => {
    const [map, down, across] = [MAPS[index >> 4], (index >> 2) % TERMS, index % TERMS];
    const slant = Number(map === 'slanted');
    const reversals =
      (orientation & MIRRORED ? across + slant : 0) +
      (orientation & FLIPPED ? down + slant : 0) +
      Number(orientation & TRANSPOSED && map === 'upright');
    return key[orientation & TRANSPOSED ? termAt(map, down, across) : index] * (-1) ** reversals;
  });
}

const TERM_NUMBERS = Int8Array.from({ length: KEY_LENGTH }, (_, term) => term + 1);

/** `orientKey` as a table: for each orientation, where each term comes from and then its sign. */
export const ORIENTATION_TABLES = Int8Array.from(
  Array.from({ length: 8 }, (_, orientation) => [...orientKey(TERM_NUMBERS, orientation)]).flatMap((turned) => [
    ...turned.map((source) => Math.abs(source) - 1),
    ...turned.map(Math.sign),
  ]),
);
