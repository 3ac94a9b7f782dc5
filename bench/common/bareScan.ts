import { SUBJECT_LENGTH } from '../../src/main/compute/embedding/vector.ts';
import { VectorStore } from '../../src/main/compute/vectors/store.ts';
import { scopeOfIds } from '../../src/main/library/scopes.ts';
import { shapeOf, subjectSchema } from '../../src/main/modules/similar/stores.ts';
import { medianMilliseconds } from './figures.ts';

/** Searches subject vectors in a store without the engine round it, which is what a call of FAISS is. */
export async function timeBareScan(rows: Uint8Array, queries: number[], top: number) {
  const all = Array.from({ length: rows.length / SUBJECT_LENGTH }, (_, index) => index + 1);
  const rowOf = (id: number) => rows.subarray((id - 1) * SUBJECT_LENGTH, id * SUBJECT_LENGTH);
  const store = new VectorStore(shapeOf(subjectSchema));
  for (const id of all) store.set(id, rowOf(id));
  const scope = scopeOfIds(all);
  const weights = new Float32Array(SUBJECT_LENGTH).fill(1);
  const search = (id: number) =>
    store.nearest({ query: new Float32Array(rowOf(id)), weights, power: 2 }, scope, top + 1);
  const found = queries.map((own) =>
    search(own)
      .map(({ id }) => id)
      .filter((id) => id !== own)
      .slice(0, top),
  );
  return { found, ms: await medianMilliseconds(queries, search) };
}
