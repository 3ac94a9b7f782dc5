import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { extname, join } from 'node:path';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { CATALOGUE } from '../../src/main/models/catalogue.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { median, millisecondsOf, printTable } from '../common/figures.ts';
import { indexFully, openBenchEngine } from '../common/libraries.ts';
import { photoFilesIn } from '../common/photoFiles.ts';
import { runPython } from '../common/python.ts';

export const about = 'Photos learnt per second, against the same model in Python’s transformers (installs torch)';
export const onlyByName = true;

const ROUNDS = 3;
const PACKAGES = ['torch', 'torchvision', 'transformers', 'pillow'];

/** The model's own preprocessing also gives 224 × 224. Loading is left out, and the better batch size counts. */
const BASELINE = `
import glob, json, sys, time, torch
from PIL import Image
from transformers import AutoImageProcessor, AutoModel
repository, revision, folder, cores = sys.argv[1:]
torch.set_num_threads(int(cores))
process = AutoImageProcessor.from_pretrained(repository, revision=revision)
model = AutoModel.from_pretrained(repository, revision=revision).eval()
paths = glob.glob(glob.escape(folder) + '/**/*.jpg', recursive=True)
def rate(paths, batch):
    start = time.perf_counter()
    with torch.inference_mode():
        for first in range(0, len(paths), batch):
            model(**process([Image.open(path).convert('RGB') for path in paths[first:first + batch]], return_tensors='pt'))
    return len(paths) / (time.perf_counter() - start)
rate(paths[:4], 1)  # warms up
best = max([1, 4, 16], key=lambda batch: rate(paths[:32], batch))
print(json.dumps(rate(paths, best)))
`;

/** Both sides start from the same thumbnails. Tessera's time includes loading the model and storing the descriptors. */
async function compare(photos: string, libraryFolder: string) {
  const engine = openBenchEngine(libraryFolder);
  try {
    await engine.call('models.install', {});
    await engine.call('folders.add', { path: photos });
    await indexFully(engine, 'classic');
    const { ids } = await engine.call('photos.layout', {});
    const count = new Set((await engine.call('photos.get', { ids })).map(({ pictureKey }) => pictureKey)).size;
    const ours = (1000 * count) / (await millisecondsOf(() => indexFully(engine, 'learned')));
    const { repository, revision } = CATALOGUE.subject;
    const { thumbnails } = libraryPathsIn(libraryFolder);
    const theirs = runPython<number>(PACKAGES, BASELINE, repository, revision, thumbnails, `${availableParallelism()}`);
    return { 'transformers, photos/s': theirs, 'Tessera, photos/s': ours, Ratio: ours / theirs };
  } finally {
    await engine.close();
  }
}

export async function run({ folder, seed, queries = 500 }: Bench): Promise<void> {
  const scratch = cacheFolder('embedding', process.pid);
  const photos = join(scratch, 'photos');
  try {
    mkdirSync(photos, { recursive: true });
    const chosen = sample(photoFilesIn(folder), queries, seededRandom(seed));
    for (const [index, path] of chosen.entries()) copyFileSync(path, join(photos, index + extname(path)));
    const rounds = [];
    for (let round = 1; round <= ROUNDS; round++) {
      rounds.push({ Round: round, ...(await compare(photos, join(scratch, `library-${round}`))) });
    }
    printTable(`Learning ${chosen.length} photos on ${availableParallelism()} cores`, [
      ...rounds,
      { Round: 'Median', Ratio: median(rounds.map(({ Ratio }) => Ratio)) },
    ]);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
