// Tells land and coastal waters from the open sea, by Natural Earth's coastlines.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type Position, wrapLongitude } from '../../../shared/places.ts';

/** Cells are 11 km high. Coastal waters are a coast's cell and those around it. */
const CELLS_PER_DEGREE = 10;
const COLUMNS = 360 * CELLS_PER_DEGREE;
const ROWS = 180 * CELLS_PER_DEGREE;
const [INLAND, COAST] = [1, 2];

interface Topology {
  transform: { scale: [number, number]; translate: [number, number] };
  arcs: Iterable<[number, number][]>;
}

/** Parses one arc at a time. All their 400,000 points at once would take 30 MB, which the process would keep. */
function readTopology(path: string): Topology {
  const text = readFileSync(path, 'latin1');
  const [opening, closing] = ['"arcs":[[[', ']]]'];
  const start = text.lastIndexOf(opening);
  const end = text.indexOf(closing, start);
  const { transform } = JSON.parse(`${text.slice(0, start)}"arcs":[]${text.slice(end + closing.length)}`);
  const arcs = text.slice(start + opening.length, end).split(']],[[');
  return { transform, arcs: arcs.values().map((arc) => JSON.parse(`[[${arc}]]`)) };
}

const rowOf = (lat: number) => Math.min(ROWS - 1, Math.floor((90 - lat) * CELLS_PER_DEGREE));
const cellAt = (column: number, row: number) => ((column + COLUMNS) % COLUMNS) * ROWS + row;
const columnOf = (lon: number) => (lon + 180) * CELLS_PER_DEGREE;

/** Marks the coast, and where it crosses the middle of each column. */
function traceCoast(cells: Uint8Array, from: Position, to: Position): void {
  cells[cellAt(Math.floor(columnOf(to.lon)), rowOf(to.lat))] |= COAST;
  const [start, end] = [columnOf(from.lon), columnOf(from.lon + wrapLongitude(to.lon - from.lon))];
  for (let column = Math.round(Math.min(start, end)); column < Math.round(Math.max(start, end)); column++) {
    const row = rowOf(from.lat + ((to.lat - from.lat) * (column + 0.5 - start)) / (end - start));
    cells[cellAt(column, row)] ^= INLAND;
    cells[cellAt(column, row)] |= COAST;
  }
}

function rasterise({ transform: { scale, translate }, arcs }: Topology): Uint8Array {
  const cells = new Uint8Array(COLUMNS * ROWS);
  for (const arc of arcs) {
    let [x, y] = [0, 0];
    let last: Position | undefined;
    for (const step of arc) {
      x += step[0];
      y += step[1];
      const next = { lon: x * scale[0] + translate[0], lat: y * scale[1] + translate[1] };
      traceCoast(cells, last ?? next, next);
      last = next;
    }
  }
  // The even-odd rule, down each column from the North Pole, which is sea.
  for (let top = 0; top < cells.length; top += ROWS) {
    for (let cell = top + 1; cell < top + ROWS; cell++) cells[cell] ^= cells[cell - 1] & INLAND;
  }
  return cells;
}

export function readLand(): (position: Position) => boolean {
  const path = createRequire(import.meta.url).resolve('world-atlas/land-10m.json');
  const cells = rasterise(readTopology(path));
  return function isOnOrNearLand({ lat, lon }) {
    const [column, row] = [Math.floor(columnOf(lon)), rowOf(lat)];
    return [-1, 0, 1].some((right) => [-1, 0, 1].some((down) => cells[cellAt(column + right, row + down)] > 0));
  };
}
