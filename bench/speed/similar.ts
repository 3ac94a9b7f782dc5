import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
import type { Bench } from '../common/bench.ts';
import { mean, medianMilliseconds, millisecondsOf, printTable } from '../common/figures.ts';
import { largeLibrary, type Perturb } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { runPython } from '../common/python.ts';
import { asExamples } from '../common/retrieval.ts';

export const about = 'Find similar against FAISS IndexFlat, and group queries';

const TOP = 100;

/** It is timed by Euclidean distance, its fastest. The exact results are by the distance that Tessera was asked for. */
const FAISS = `
import faiss, json, numpy, sys, time
plan = json.loads(sys.argv[1])
rows = numpy.fromfile(plan['file'], plan['type']).reshape(-1, plan['length']).astype('float32')
if plan['scaled']: rows /= numpy.maximum(rows.std(0, dtype='float64'), 1e-9)
def search(metric):
    index = faiss.IndexFlat(plan['length'], metric)
    index.add(rows)
    times, found = [], []
    for photo in plan['queries']:
        start = time.perf_counter()
        nearest = index.search(rows[photo - 1:photo], plan['top'] + 1)[1][0]
        times.append(1000 * (time.perf_counter() - start))
        found.append([int(row) + 1 for row in nearest if row + 1 != photo][:plan['top']])
    return float(numpy.median(times)), found
ms, exact = search(faiss.METRIC_L2)
print(json.dumps({'ms': ms, 'exact': search(faiss.METRIC_L1)[1] if plan['scaled'] else exact}))`;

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

function runFaiss(libraryFolder: string, size: number, schema: FeatureSchema, queries: number[]) {
  const db = openDatabase(libraryPathsIn(libraryFolder));
  const length = lengthOf(schema);
  const rows = new Uint8Array(size * length * schema.bytesPerValue);
  new Derived(db, libraryPathsIn(libraryFolder), describers).table(schema.kind).eachDescribed(0, size, (id, bytes) => {
    rows.set(bytes, (id - 1) * length * schema.bytesPerValue);
  });
  db.connection.close();
  const file = join(libraryFolder, 'rows');
  writeFileSync(file, rows);
  const plan = { file, length, queries, top: TOP, type: `u${schema.bytesPerValue}`, scaled: schema.power === 1 };
  const result = runPython<{ ms: number; exact: number[][] }>(['faiss-cpu'], FAISS, JSON.stringify(plan));
  rmSync(file);
  return result;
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
    singles.push(
      ['Find similar, subject alone', { subject: 1 }, subjectSchema],
      ['Find similar, learned', {}, subjectSchema],
    );
    groups.push(['Groups, learned', {}]);
  }

  for (const size of sizes) {
    await using large = largeLibrary(source, { size, seed, kinds: features === 'learned' ? PERTURB : byLook });
    const random = seededRandom(seed);
    const ids = Array.from({ length: queries }, () => 1 + Math.floor(random() * size));
    const baselines = new Map<FeatureSchema, ReturnType<typeof runFaiss>>();
    const rows = [];
    for (const [name, settings, schema] of singles) {
      const { first, found, ms } = await timeSearches(
        large.engine,
        ids.map((id) => ({ ...settings, like: asExamples([{ id }]) })),
      );
      if (schema && !baselines.has(schema)) baselines.set(schema, runFaiss(large.libraryFolder, size, schema, ids));
      const faiss = schema && baselines.get(schema);
      // The default on learned features adds a little of the look, so it is not meant to match the vectors' order.
      const isSameDistance = settings.features ?? settings.subject;
      const shares = isSameDistance
        ? faiss?.exact.map((exact, index) => exact.filter((id) => found[index].includes(id)).length / exact.length)
        : undefined;
      rows.push({
        Search: name,
        ms,
        'FAISS ms': faiss?.ms,
        'Times faster': faiss && faiss.ms / ms,
        'Exact results shared': shares && mean(shares),
        'First call, ms': first,
      });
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
