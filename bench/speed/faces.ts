import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { CATALOGUE } from '../../src/main/models/catalogue.ts';
import { addressOf, download } from '../../src/main/models/download.ts';
import { facesDescriber } from '../../src/main/modules/people/describer.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { median, millisecondsOf, printTable } from '../common/figures.ts';
import { facesLibrary, OPENCV } from '../common/people.ts';
import { photoFilesIn } from '../common/photoFiles.ts';
import { runPython } from '../common/python.ts';

export const about = 'Finding faces, against OpenCV in Python on the same models (downloads them, and installs OpenCV)';
export const onlyByName = true;

const ROUNDS = 3;
/** One process for each core, which is faster than OpenCV's own threads. It looks at the size that Tessera does. */
const BASELINE = `
import cv2, glob, json, multiprocessing, os, sys, time
models, folder, cores, side = sys.argv[1:]
def load():
    global detector, recogniser
    cv2.setNumThreads(1)
    detector = cv2.FaceDetectorYN.create(glob.glob(models + '/*yunet*.onnx')[0], '', (320, 320), 0.7)
    recogniser = cv2.FaceRecognizerSF.create(glob.glob(models + '/*sface*.onnx')[0], '')
def describe(path):
    photo = cv2.imread(path)
    scale = min(1, int(side) / max(photo.shape))
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else photo
    detector.setInputSize(small.shape[1::-1])
    faces = detector.detect(small)[1]
    return len([recogniser.feature(recogniser.alignCrop(photo, face / scale)) for face in ([] if faces is None else faces)])
paths = [os.path.join(root, name) for root, _, names in os.walk(folder) for name in names]
start = time.perf_counter()
with multiprocessing.get_context('fork').Pool(int(cores), load) as pool:
    faces = sum(pool.imap_unordered(describe, paths))
print(json.dumps([len(paths) / (time.perf_counter() - start), faces]))
`;

async function downloadModels(folder: string): Promise<string> {
  const transfer = { signal: new AbortController().signal, onProgress() {} };
  for (const file of CATALOGUE.faces.published)
    await download(addressOf(CATALOGUE.faces, file), join(folder, file.name), file, transfer);
  return folder;
}

/** Both times include loading the models. Tessera's also has storing and grouping the faces. */
async function compare(paths: string[]) {
  await using library = await facesLibrary('faces');
  const { engine, photos } = library;
  for (const path of paths) library.copyIn(path);
  await engine.call('index.run', { features: 'classic' });
  const ours = (1000 * paths.length) / (await millisecondsOf(() => engine.call('index.run', {})));
  const models = process.env.TESSERA_FACES_MODEL ?? (await downloadModels(library.libraryFolder));
  const settings = [availableParallelism(), facesDescriber.originalSide].map(String);
  const [theirs, faces] = runPython<number[]>(OPENCV, BASELINE, models, photos, ...settings);
  return { 'OpenCV’s faces': faces, 'OpenCV, photos/s': theirs, 'Tessera, photos/s': ours, Ratio: ours / theirs };
}

export async function run({ folder, seed, queries = 500 }: Bench): Promise<void> {
  const paths = sample(photoFilesIn(folder), queries, seededRandom(seed));
  const rounds = [];
  for (let round = 1; round <= ROUNDS; round++) rounds.push({ Round: round, ...(await compare(paths)) });
  printTable(`Faces in ${paths.length} photos on ${availableParallelism()} cores`, [
    ...rounds,
    { Round: 'Median', Ratio: median(rounds.map(({ Ratio }) => Ratio)) },
  ]);
}
