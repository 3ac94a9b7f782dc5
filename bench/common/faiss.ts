import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type FeatureSchema, lengthOf } from '../../src/main/modules/similar/algorithm/features/schema.ts';
import { runPython } from './python.ts';

/**
 * On one thread, as Tessera's scan is, and by Euclidean distance, its fastest. Recall is by the distance that Tessera was
 * asked for. The refinement factor is the least, in steps of 5%, that reaches a recall on these very queries. The time
 * is the best of refining from floats or bytes, with each of the fast scan's SIMD implementations.
 */
const SCRIPT = `
import faiss, json, numpy, sys, time
plan = json.load(open(sys.argv[1]))
length, top = plan['length'], plan['top']
faiss.omp_set_num_threads(1)
rows = numpy.fromfile(plan['file'], plan['type']).reshape(-1, length).astype('float32')
if plan['scaled']: rows /= numpy.maximum(rows.std(0, dtype='float64'), 1e-9)
def built(name, metric=faiss.METRIC_L2):
    index = faiss.index_factory(length, name, metric)
    index.train(rows)
    index.add(rows)
    return index
def search(index):
    times, found = [], []
    for photo in plan['queries']:
        start = time.perf_counter()
        nearest = index.search(rows[photo - 1:photo], top + 1)[1][0]
        times.append(1000 * (time.perf_counter() - start))
        found.append([int(row) + 1 for row in nearest if row + 1 != photo][:top])
    return float(numpy.median(times)), found
flat = built('Flat')
ms, exact = search(flat)
timings = [{'name': 'IndexFlat', 'ms': ms, 'recall': 1}]
if plan['scaled']: exact = search(built('Flat', faiss.METRIC_L1))[1]
def recall(found):
    return float(numpy.mean([len(set(some) & set(wanted)) / len(wanted) for some, wanted in zip(found, exact)]))
recalls = [recall(found) for found in plan['answers']]
if not plan['scaled']:
    name = f'PQ{length // 4}x4fs'
    codes = built(name)
    asBytes = faiss.IndexScalarQuantizer(length, faiss.ScalarQuantizer.QT_8bit_direct)
    asBytes.add(rows)
    indexes = [faiss.IndexRefine(codes, exactly) for exactly in (flat, asBytes)]
    factor = 1
    def timed(index, implementation):
        index.k_factor, codes.implem = factor, implementation
        return search(index)
    for goal in sorted({0.99, min(0.999, recalls[0])}):
        while recall(timed(indexes[0], 0)[1]) < goal and factor < 100: factor *= 1.05
        ms, found = min(timed(index, implementation) for index in indexes for implementation in (0, 12, 13, 14, 15))
        timings.append({'name': f'{name}, refining {factor:.1f} times as many', 'ms': ms, 'recall': recall(found)})
print(json.dumps({'recalls': recalls, 'timings': timings}))`;

export interface FaissTiming {
  name: string;
  ms: number;
  recall: number;
}

interface Task {
  /** Ids, which count rows from 1. */
  queries: number[];
  top: number;
  /** What each of Tessera's searches found for each query. */
  answers: number[][][];
}

/** Gives the recall of each of the answers, and times FAISS: exactly, and on a model's vectors at 0.99 and at the first recall. */
export function runFaiss(rows: Uint8Array, schema: FeatureSchema, task: Task) {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-faiss-'));
  const [file, plan] = [join(folder, 'rows'), join(folder, 'plan.json')];
  try {
    writeFileSync(file, rows);
    const layout = { length: lengthOf(schema), type: `u${schema.bytesPerValue}`, scaled: schema.power === 1 };
    writeFileSync(plan, JSON.stringify({ ...task, ...layout, file }));
    return runPython<{ recalls: number[]; timings: FaissTiming[] }>(['faiss-cpu'], SCRIPT, plan);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
