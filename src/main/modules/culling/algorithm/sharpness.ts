import type { Pixels } from '../../../compute/pixels.ts';

const TILES = 8;
/** A portrait's subject fills no more, and its background is soft on purpose. */
const SHARPEST_TILES = TILES ** 2 / 4;
/** In pixels, so that noise does not pass for detail. */
const STEP = 2;
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** The energy of the green's second difference along one direction, in one tile. */
function detailOf({ width, height, rgb }: Pixels, tile: number, [dx, dy]: number[]): number {
  const edge = (index: number, length: number) => STEP + Math.floor((index * (length - 2 * STEP)) / TILES);
  const [column, row] = [tile % TILES, Math.floor(tile / TILES)];
  const [left, right] = [edge(column, width), edge(column + 1, width)];
  const apart = 3 * STEP * (dy * width + dx);
  let [count, energy] = [0, 0];
  for (let y = edge(row, height), end = edge(row + 1, height); y < end; y += 2) {
    for (let x = left, at = 3 * (y * width + left) + 1; x < right; x++, at += 3, count++)
      energy += (2 * rgb[at] - rgb[at - apart] - rgb[at + apart]) ** 2;
  }
  return count > 0 ? energy / count : 0;
}

function meanGreen({ rgb }: Pixels): number {
  let sum = 0;
  for (let at = 1; at < rgb.length; at += 3) sum += rgb[at];
  return (3 * sum) / rgb.length;
}

/**
 * The fine detail of the sharpest quarter of a picture, relative to its brightness. Each tile counts by its weakest
 * direction, since camera shake blurs only one. It compares frames of one scene, and nothing else.
 */
export function sharpnessOf(pixels: Pixels): number {
  const tiles = Float64Array.from({ length: TILES ** 2 }, (_, tile) =>
    Math.sqrt(Math.min(...DIRECTIONS.map((direction) => detailOf(pixels, tile, direction)))),
  );
  const sharpest = tiles.sort().subarray(-SHARPEST_TILES);
  return sharpest.reduce((sum, detail) => sum + detail) / SHARPEST_TILES / (meanGreen(pixels) + 1);
}
