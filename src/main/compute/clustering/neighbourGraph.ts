// Finds each cluster's nearest neighbours. The generators yield between steps of about a millisecond.
import { type Random, sample } from '../../../shared/random.ts';
import type { Means } from './means.ts';

export const NEIGHBOURS = 16;
/** Up to this many rows, all pairs are compared. */
export const MAX_EXHAUSTIVE = 6000;
/** Beyond it, a row is compared with those that share one of its nearest pivots: an inverted file. */
const PIVOTS_A_ROW = 4;
/** A cell of many equal rows is cut up at this many times the mean size. A later pass joins the parts. */
const MAX_CELL_RATIO = 4;
const ROWS_A_STEP = 32;

function* cellsOf(means: Means, rows: number[], random: Random): Generator<void, number[][]> {
  if (rows.length <= MAX_EXHAUSTIVE) return [rows];
  // With this many, finding the pivots costs as much as comparing within the cells, and the sum is least.
  const pivots = Int32Array.from(sample(rows, Math.ceil(PIVOTS_A_ROW * Math.sqrt(rows.length / 2)), random));
  const maxSize = (MAX_CELL_RATIO * PIVOTS_A_ROW * rows.length) / pivots.length;
  return yield* means.withLists(PIVOTS_A_ROW, -2, function* (nearestPivots) {
    const cells: number[][] = [];
    const open = new Map<number, number[]>();
    for (let start = 0; start < rows.length; start += ROWS_A_STEP) {
      const queries = Int32Array.from(rows.slice(start, start + ROWS_A_STEP));
      nearestPivots.offer(queries, pivots, false);
      for (const row of queries) {
        for (const pivot of nearestPivots.of(row)) {
          let cell = open.get(pivot);
          if (!cell || cell.length >= maxSize) {
            cell = [];
            open.set(pivot, cell);
            cells.push(cell);
          }
          cell.push(row);
        }
      }
      yield;
    }
    return cells;
  });
}

/** By row, its nearest among `rows` that are more similar than `minSimilarity`. */
export function* neighbourGraph(
  means: Means,
  rows: number[],
  minSimilarity: number,
  random: Random,
): Generator<void, Map<number, number[]>> {
  const cells = yield* cellsOf(means, rows, random);
  return yield* means.withLists(NEIGHBOURS, minSimilarity, function* (nearest) {
    for (const cell of cells) {
      const members = Int32Array.from(cell);
      for (let start = 0; start < members.length; start += ROWS_A_STEP) {
        nearest.offer(members.subarray(start, start + ROWS_A_STEP), members.subarray(start), true);
        yield;
      }
    }
    const graph = new Map<number, number[]>();
    for (const row of rows) {
      graph.set(row, nearest.of(row));
      if (graph.size % 1024 === 0) yield;
    }
    return graph;
  });
}
