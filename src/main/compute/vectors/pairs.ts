import { allocateZeros, SLACK, scratchKernel, withScratch } from '../scratch.ts';
import { pairsKernel } from './generated/pairs.ts';
import { type Probe, padded } from './probe.ts';
import type { VectorStore } from './store.ts';

const withKernel = scratchKernel(pairsKernel);

/** The weightiest feature's deviation, in the steps of 16-bit arithmetic. */
const STEPS_A_DEVIATION = 200;

/** A store's part in a distance, and the photos to compare: ids in the store, or descriptors. */
export interface PairTerm extends Omit<Probe, 'query'> {
  store: VectorStore;
  members: readonly (number | Uint8Array)[];
}

/**
 * For each of the first `rows` members, its distances to all of them, summed over the terms. They are within about
 * 1% of exact. A photo that has no row counts as the library's mean.
 */
export function pairDistances(terms: readonly PairTerm[], rows: number): Float32Array[] {
  const count = terms[0].members.length;
  const columns = 4 * Math.ceil(count / 4);
  const evenRows = rows + (rows % 2);
  return withKernel((kernel) => {
    const table = allocateZeros(kernel, 4 * evenRows * columns);
    for (const { store, members, weights, power } of terms) {
      const { means, deviations } = store.spread;
      const roots = power === 1 ? weights : weights.map(Math.sqrt);
      const widest = roots.reduce((most, root, feature) => Math.max(most, root * deviations[feature]), 0);
      if (widest === 0) continue;

      withScratch(kernel, () => {
        const length = padded(weights.length);
        const [meansAt, scalesAt, rowAt] = [0, 1, 2].map(() => allocateZeros(kernel, 4 * length));
        const [points, squares] = [allocateZeros(kernel, 2 * length * columns), allocateZeros(kernel, 16 * columns)];
        kernel.floats(meansAt, length).set(means);
        kernel.floats(scalesAt, length).set(roots.map((root) => (root * STEPS_A_DEVIATION) / widest));
        const row = kernel.bytes(rowAt, 4 * length);
        members.forEach((member, index) => {
          const bytes = typeof member === 'number' ? store.row(member) : member;
          if (!bytes) return;
          row.set(bytes);
          kernel.exports.standardise(
            rowAt,
            length,
            store.shape.bytesPerValue === 2,
            meansAt,
            scalesAt,
            points,
            squares,
            index,
          );
        });
        kernel.exports.addDistances(
          points,
          squares,
          length,
          evenRows,
          columns,
          power,
          (widest / STEPS_A_DEVIATION) ** power,
          table,
        );
      });
    }
    const distances = kernel.floats(table, rows * columns).slice();
    return Array.from({ length: rows }, (_, row) => distances.subarray(row * columns, row * columns + count));
  });
}

/** For each node in turn, the indexes of its `count` nearest others. Ties go to the earlier. */
export function nearestOthers(between: readonly Float32Array[], count: number): Int32Array {
  const nodes = between.length;
  if (count < 1) return new Int32Array(0);
  return withKernel((kernel) => {
    const [rowAt, indexes] = [kernel.allocate(4 * nodes + SLACK), kernel.allocate(4 * nodes * count)];
    const row = kernel.floats(rowAt, nodes);
    for (let node = 0; node < nodes; node++) {
      row.set(between[node]);
      row[node] = Infinity;
      kernel.exports.listLowest(rowAt, nodes, count, indexes + 4 * node * count);
    }
    return kernel.ints(indexes, nodes * count).slice();
  });
}
