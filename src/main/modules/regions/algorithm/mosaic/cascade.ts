// A cascade of range tests, which tells at each whole-cell position of a mosaic whether the query could lie within half
// a cell of there. A test is the range of values that one cell would then have. Tests run in stages of four.
import type { Rect } from '../../../../../shared/contract/query.ts';
import type { GridFitter } from './fitter.ts';
import { CELLS, CHANNELS, SIDE, ZERO } from './mosaic.ts';
import type { ColourRange } from './palettes.ts';

const TEST_BYTES = 48;
const TESTS_PER_STAGE = 4;
const MAX_CELLS_A_SIDE = 5;
/** Ranges cover this share of the ways to be off the grid. Whole ranges would let too many photos tie. */
const REACH = 0.85;
/** In levels: about what a match may exceed a range by, and how far apart two ranges must be to be independent. */
const TOLERANCE = 8;
const APART = 12;
/** A highlight this bright may have been clipped, whatever the gain. */
const CLIPPED = 250;

/** The size of a window in fractions of the photo, and how far a match may stray from it. */
export interface SearchWindow {
  width: number;
  height: number;
  /** As a share of the size. */
  sizeSlack: number;
  /** Set to look only where the window's edges fall on those of cells. */
  onGrid?: boolean;
  /** The least and greatest factor from the query's brightness to the photo's. */
  gains: readonly [number, number];
}

export interface Cascade {
  window: SearchWindow;
  tests: Uint8Array;
  stages: number;
  /** How many positions there are across and down. */
  columns: number;
  rows: number;
}

interface Cell {
  /** In a plane, from the window's first cell. */
  offset: number;
  colour: ColourRange;
  weight: number;
}

interface Test {
  offset: number;
  channel: number;
  low: number;
  high: number;
  /** Its selectivity: how much of the library it rejects that the tests before it do not. */
  selectivity: number;
}

/** For each channel, the cumulative histogram: the share of the library's cells below each value. */
export type CumulativeHistograms = Float32Array[];

export function cumulativeHistogramsOf(mosaics: readonly Uint8Array[]): CumulativeHistograms {
  return Array.from({ length: CHANNELS }, (_, channel) => {
    const below = new Float32Array(257);
    for (const mosaic of mosaics) {
      for (let cell = 0; cell < CELLS; cell++)
        below[mosaic[channel * CELLS + cell] + 1] += 1 / (CELLS * mosaics.length);
    }
    for (let value = 1; value <= 256; value++) below[value] += below[value - 1];
    return below;
  });
}

/** How many cells, across and down, a window covers almost whole wherever it lies. */
function innerCells({ width, height, onGrid }: SearchWindow): number[] {
  return [width, height].map((length) => Math.max(1, Math.floor(length * SIDE - (onGrid ? 0 : 0.75))));
}

/** Up to a few of `count` cells, spread evenly from the first to the last. */
function spread(count: number): number[] {
  const taken = Math.min(count, MAX_CELLS_A_SIDE);
  return Array.from({ length: taken }, (_, index) => Math.round((index * (count - 1)) / Math.max(1, taken - 1)));
}

const toByte = (value: number) => Math.max(0, Math.min(255, Math.round(value)));

/** The cells of a window that may be tested. */
export function cellsOf(query: GridFitter, window: SearchWindow): Cell[] {
  const [columns, rows] = innerCells(window);
  const [width, height] = [1 / SIDE / window.width, 1 / SIDE / window.height];
  const reach = window.onGrid ? 0 : REACH;
  const [dimmest, brightest] = window.gains;
  const cells: Cell[] = [];
  const testedColumns = spread(columns);
  for (const row of spread(rows)) {
    for (const column of testedColumns) {
      const [x, y] = [(column - (columns - 1) / 2) * width, (row - (rows - 1) / 2) * height];
      const dx = reach * (width / 2 + Math.abs(x) * window.sizeSlack);
      const dy = reach * (height / 2 + Math.abs(y) * window.sizeSlack);
      const range = query.rangeOfBox(0.5 + x, 0.5 + y, width, height, dx, dy);
      const colour: ColourRange = [];
      for (let channel = 0; channel < query.channels; channel++) {
        const [least, greatest] = [range[channel], range[4 + channel]];
        const low = toByte(ZERO[channel] + Math.min(least * dimmest, least * brightest));
        const high =
          channel === 0 && greatest > CLIPPED
            ? 255
            : toByte(ZERO[channel] + Math.max(greatest * dimmest, greatest * brightest));
        colour.push({ low, high });
      }
      cells.push({ offset: row * SIDE + column, colour, weight: range[3] });
    }
  }
  // Tests have no weights, so cells that count for little are left to the exact fit.
  const heaviest = Math.max(...cells.map((cell) => cell.weight));
  return cells.filter((cell) => cell.weight >= 0.7 * heaviest);
}

function testsFor(query: GridFitter, window: SearchWindow, cumulative: CumulativeHistograms): Test[] {
  const tests: Test[] = [];
  for (const { offset, colour } of cellsOf(query, window)) {
    colour.forEach(({ low, high }, channel) => {
      const passing = cumulative[channel][toByte(high + TOLERANCE) + 1] - cumulative[channel][toByte(low - TOLERANCE)];
      const selectivity = -Math.log(passing * 0.98 + 0.01);
      tests.push({ offset: channel * CELLS + offset, channel, low, high, selectivity });
    });
  }
  return tests;
}

/** Greedy order, the most selective test first. Neighbouring cells are alike, so a test is worth less after one like it. */
function mostSelective(tests: Test[], count: number): Test[] {
  const chosen: Test[] = [];
  while (chosen.length < count && tests.length > 0) {
    let best = 0;
    for (let index = 1; index < tests.length; index++)
      if (tests[index].selectivity > tests[best].selectivity) best = index;
    const next = tests[best];
    tests[best] = tests[tests.length - 1];
    tests.pop();
    chosen.push(next);
    for (const test of tests) {
      if (test.channel !== next.channel) continue;
      const apart = Math.max(Math.abs(test.low - next.low), Math.abs(test.high - next.high));
      test.selectivity *= 1 - 0.6 / (1 + apart / APART);
    }
  }
  return chosen;
}

/** Packs two vectors and an offset for each test, as the kernel reads them. */
export function packTests(count: number, write: (bytes: Uint8Array, index: number) => number): Uint8Array {
  const packed = new Uint8Array(count * TEST_BYTES);
  const view = new DataView(packed.buffer);
  for (let index = 0; index < count; index++) {
    const at = index * TEST_BYTES;
    view.setUint32(at + 32, write(packed.subarray(at, at + 32), index), true);
  }
  return packed;
}

export function cascadeFor(
  query: GridFitter,
  window: SearchWindow,
  cumulative: CumulativeHistograms,
  maxStages: number,
): Cascade {
  const chosen = mostSelective(testsFor(query, window, cumulative), maxStages * TESTS_PER_STAGE);
  const stages = Math.ceil(chosen.length / TESTS_PER_STAGE);
  const tests = packTests(stages * TESTS_PER_STAGE, (bytes, index) => {
    const { low, high, offset } = chosen[index % chosen.length];
    bytes.fill(low, 0, 16).fill(high, 16);
    return offset;
  });
  const [columns, rows] = innerCells(window).map((cells) => SIDE + 1 - cells);
  return { window, tests, stages, columns, rows };
}

/** The window about the cells that a cascade tested at this position. */
export function windowAt(position: number, cascade: Cascade, { width, height }: SearchWindow): Rect {
  const centreX = ((position % SIDE) + (SIDE + 1 - cascade.columns) / 2) / SIDE;
  const centreY = (Math.floor(position / SIDE) + (SIDE + 1 - cascade.rows) / 2) / SIDE;
  return [centreX - width / 2, centreY - height / 2, width, height];
}
