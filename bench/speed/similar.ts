import { decodeVector, encodeVector } from '../../src/main/compute/embedding/vector.ts';
import type { Engine } from '../../src/main/engine/engine.ts';
import { describers } from '../../src/main/engine/modules.ts';
import { Derived } from '../../src/main/indexing/derived.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { type FeatureSchema, lengthOf, valuesOf } from '../../src/main/modules/similar/algorithm/features/schema.ts';
import { classicSchema, paperSchema } from '../../src/main/modules/similar/algorithm/features/schemas.ts';
import { subjectSchema } from '../../src/main/modules/similar/stores.ts';
import type { ExamplesQuery } from '../../src/shared/contract/similar.ts';
import { type Random, sample, seededRandom } from '../../src/shared/random.ts';
import { timeBareScan } from '../common/bareScan.ts';
import type { Bench } from '../common/bench.ts';
import { type FaissTiming, runFaiss } from '../common/faiss.ts';
import { medianMilliseconds, millisecondsOf, printTable } from '../common/figures.ts';
import { largeLibrary, type Perturb } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { asExamples } from '../common/retrieval.ts';

export const about = 'Find similar against FAISS, with recall, and group queries (installs faiss-cpu)';

const TOP = 100;

/** Up to half-way to another photo, with noise, so that neighbours are many and none is a copy. */
function mix(own: Float32Array, other: Float32Array, random: Random): Float32Array {
  const share = random() / 2;
  return own.map((value, index) => value + (other[index] - value) * (share + 0.4 * (random() - 0.5)));
}

const PERTURB: Record<string, Perturb> = {
  paper: (bytes, random, other) => {
    const mixed = mix(valuesOf(paperSchema, bytes), valuesOf(paperSchema, other), random);
    return new Uint8Array(Uint16Array.from(mixed, (value) => Math.min(65_535, Math.max(0, Math.round(value)))).buffer);
  },
  classic: (bytes, random, other) =>
    new Uint8Array(new Uint8ClampedArray(mix(valuesOf(classicSchema, bytes), valuesOf(classicSchema, other), random))),
  subject: (bytes, random, other) => encodeVector(mix(decodeVector(bytes), decodeVector(other), random)),
};

function rowsOf(libraryFolder: string, size: number, schema: FeatureSchema): Uint8Array {
  const db = openDatabase(libraryPathsIn(libraryFolder));
  const length = lengthOf(schema);
  const rows = new Uint8Array(size * length * schema.bytesPerValue);
  new Derived(db, libraryPathsIn(libraryFolder), describers).table(schema.kind).eachDescribed(0, size, (id, bytes) => {
    rows.set(bytes, (id - 1) * length * schema.bytesPerValue);
  });
  db.connection.close();
  return rows;
}

async function timeSearches(engine: Engine, queries: ExamplesQuery[]) {
  const search = (query: ExamplesQuery) => engine.call('search.examples', { query, top: TOP });
  const first = await millisecondsOf(() => search(queries[0]));
  const found: number[][] = [];
  for (const query of queries) found.push((await search(query)).matches.map(({ id }) => id));
  return { first, found, ms: await medianMilliseconds(queries, search) };
}

export async function run({ folder, seed, sizes, features, queries = 100 }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder, features);
  const byLook = { paper: PERTURB.paper, classic: PERTURB.classic };
  // The default on learned features adds a little of the look and re-ranks, so it is not meant to match any exact order.
  const singles: [string, ExamplesQuery, FeatureSchema?][] = [
    ['Find similar, 37 features', { features: 'paper' }, paperSchema],
    ['The paper’s metric, 37 features', { features: 'paper', metric: 'paper' }, paperSchema],
    ['Find similar, classic', { features: 'classic' }],
  ];
  const groups: [string, ExamplesQuery][] = [
    ['Groups, the paper’s metric', { features: 'paper', metric: 'paper' }],
    ['Groups, classic', { features: 'classic' }],
  ];
  if (features === 'learned') {
    singles.push(['Find similar, subject alone', { subject: 1 }, subjectSchema], ['Find similar, learned', {}]);
    groups.push(['Groups, learned', {}]);
  }

  for (const size of sizes) {
    await using large = largeLibrary(source, { size, seed, kinds: features === 'learned' ? PERTURB : byLook });
    const random = seededRandom(seed);
    const ids = Array.from({ length: queries }, () => 1 + Math.floor(random() * size));
    const rows = [];
    const timed = [];
    for (const [name, settings, schema] of singles) {
      const queries = ids.map((id) => ({ ...settings, like: asExamples([{ id }]) }));
      timed.push({ name, schema, ...(await timeSearches(large.engine, queries)) });
    }
    for (const [schema, ours] of Map.groupBy(timed, ({ schema }) => schema)) {
      let faiss: { recalls: number[]; timings: FaissTiming[] } | undefined;
      if (schema) {
        const vectors = rowsOf(large.libraryFolder, size, schema);
        if (schema === subjectSchema)
          ours.push({ name: 'Its scan alone', schema, first: 0, ...(await timeBareScan(vectors, ids, TOP)) });
        faiss = runFaiss(vectors, schema, { queries: ids, top: TOP, answers: ours.map(({ found }) => found) });
      }
      for (const [index, { name, ms, first }] of ours.entries())
        rows.push({ Search: name, ms, Recall: faiss?.recalls[index], 'First call, ms': first || undefined });
      for (const { name, ms, recall } of faiss?.timings ?? [])
        rows.push({ Search: `FAISS ${name}`, ms, Recall: recall });
    }

    // The large library begins with the source's photos, in order.
    const classes = [
      ...Map.groupBy(
        source.photos.map(({ label }, index) => ({ label, id: index + 1 })),
        ({ label }) => label,
      ).values(),
    ];
    const sets = ids.slice(0, 30).map((id, index) => ({
      like: asExamples(sample(classes[id % classes.length], 4, random)),
      unlike: asExamples(ids.slice(index, index + 3).map((id) => ({ id }))),
    }));
    for (const [name, settings] of groups) {
      const { first, ms } = await timeSearches(
        large.engine,
        sets.map((set) => ({ ...settings, ...set })),
      );
      rows.push({ Search: name, ms, 'First call, ms': first });
    }
    printTable(`The best ${TOP} of ${size.toLocaleString('en')} photos, through the contract`, rows);
  }
}
