import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { patchTokens } from '../../src/main/compute/embedding/segments.ts';
import { encodeVector, SUBJECT_LENGTH } from '../../src/main/compute/embedding/vector.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { readThumbnail } from '../../src/main/media/thumbnail.ts';
import { embedPicture } from '../../src/main/models/runtime.ts';
import { subjectSchema } from '../../src/main/modules/similar/stores.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { timeBareScan } from '../common/bareScan.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { runFaiss } from '../common/faiss.ts';
import { printTable } from '../common/figures.ts';
import { type BenchLibrary, indexedLibrary } from '../common/libraries.ts';

export const about = 'The subject’s scan against FAISS, on vectors that are all real (downloads the model)';
export const onlyByName = true;

const TOPS = [10, 100];

/** No folder has a large library's photos, but it has as many patches, and the model gives each a vector of its own. */
async function patchVectors({ libraryFolder, photos }: BenchLibrary, size: number, seed: number): Promise<Uint8Array> {
  const folder = cacheFolder('patches', libraryFolder, photos.length, size, seed);
  const file = join(folder, 'rows');
  if (existsSync(file)) return readFileSync(file);
  const random = seededRandom(seed);
  const vectors: Uint8Array[] = [];
  for (const { thumbnail } of photos) {
    const output = await embedPicture(libraryPathsIn(libraryFolder).models, 'subject', await readThumbnail(thumbnail));
    for (const token of sample(patchTokens(output), Math.ceil(size / photos.length), random))
      vectors.push(encodeVector(token));
  }
  const rows = Buffer.concat(sample(vectors, size, random));
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, rows);
  return rows;
}

export async function run({ folder, seed, sizes, queries = 300 }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder, 'learned');
  for (const size of sizes) {
    const rows = await patchVectors(source, size, seed);
    const count = rows.length / SUBJECT_LENGTH;
    const random = seededRandom(seed);
    const ids = Array.from({ length: queries }, () => 1 + Math.floor(random() * count));
    for (const top of TOPS) {
      const { found, ms } = await timeBareScan(rows, ids, top);
      const { recalls, timings } = runFaiss(rows, subjectSchema, { queries: ids, top, answers: [found] });
      printTable(`The best ${top} of ${count.toLocaleString('en')} patches`, [
        { Search: 'Tessera’s scan', ms, Recall: recalls[0] },
        ...timings.map(({ name, ms, recall }) => ({ Search: `FAISS ${name}`, ms, Recall: recall })),
      ]);
    }
  }
}
