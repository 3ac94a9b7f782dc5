// The real models, on a part of the sample people.
import { cpSync, globSync, renameSync } from 'node:fs';
import { join, relative } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { OPENCV, pairScores, personAt, writeGroupPhoto } from '../../../bench/common/people.ts';
import { runPython } from '../../../bench/common/python.ts';
import { dot, toUnitLength } from '../../../src/main/compute/embedding/vector.ts';
import { libraryPathsIn } from '../../../src/main/library/libraryPaths.ts';
import { readThumbnail } from '../../../src/main/media/thumbnail.ts';
import { detectFaces } from '../../../src/main/models/faces/detector.ts';
import { alignFace, embedFace } from '../../../src/main/models/faces/recogniser.ts';
import type { Rect } from '../../../src/shared/contract/query.ts';
import { hasFacesModel, peopleFolder, publishedFaces } from '../../support/facesModel.ts';
import { makeLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { withPeople } from './support.ts';

const REFERENCE = `
import cv2, glob, json, sys
detector = cv2.FaceDetectorYN.create(glob.glob(sys.argv[1] + '/*yunet*')[0], '', (250, 250), 0.7)
recogniser = cv2.FaceRecognizerSF.create(glob.glob(sys.argv[1] + '/*sface*')[0], '')
describe = lambda photo: [[face.tolist(), recogniser.feature(recogniser.alignCrop(photo, face))[0].tolist()] for face in detector.detect(photo)[1]]
print(json.dumps([describe(cv2.imread(path)) for path in sys.argv[2:]]))
`;

describe.skipIf(!hasFacesModel)('the faces model', () => {
  let library: ReturnType<typeof withPeople>;
  /** For each person, their photos. The first five are in the library. */
  let samples: string[][];
  const copyOf = (path: string) => library.at(relative(peopleFolder, path));
  const personOf = (who: number) => personAt(library.engine, copyOf(samples[who][0]));

  beforeAll(async () => {
    library = withPeople(makeLibrary());
    const folders = globSync(join(peopleFolder, 'person-*')).sort().slice(0, 8);
    samples = folders.map((folder) => globSync(join(folder, '*.jpg')).sort());
    for (const path of samples.flatMap((own) => own.slice(0, 5))) cpSync(path, copyOf(path));
    await library.write('nobody.jpg');
    await library.call('models.install', { model: 'faces', from: publishedFaces });
    await library.index();
  });
  afterAll(() => library.dispose());

  // A first run downloads and installs OpenCV.
  test('gives OpenCV’s boxes, landmarks and vectors', { timeout: 300_000 }, async () => {
    const { models } = libraryPathsIn(library.libraryFolder);
    const paths = samples.map(([first]) => first);
    const theirs = runPython<[number[], number[]][][]>(OPENCV, REFERENCE, publishedFaces, ...paths);
    for (const [index, path] of paths.entries()) {
      const pixels = await readThumbnail(path);
      const ours = await detectFaces(models, pixels, 0.7);
      expect(ours).toHaveLength(theirs[index].length);
      for (const [at, { box, landmarks, score }] of ours.entries()) {
        const [face, vector] = theirs[index][at];
        const measured = [...[box, ...landmarks].flat().map((fraction) => 250 * fraction), score];
        expect(measured).toEqual(face.map((value) => expect.closeTo(value, 1)));
        const own = await embedFace(models, alignFace(pixels, landmarks));
        expect(dot(toUnitLength(own), toUnitLength(Float32Array.from(vector)))).toBeGreaterThan(0.995);
      }
    }
  });

  test('groups the people without help', async () => {
    const paths = samples.flatMap((own) => own.slice(0, 5)).map(copyOf);
    const groups = await Promise.all(paths.map((path) => personAt(library.engine, path)));
    const { Precision, Recall } = pairScores(paths, (path) => groups[paths.indexOf(path)]);
    expect(Precision).toBe(1);
    expect(Recall).toBeGreaterThan(0.9);
    expect(await library.facesIn('nobody')).toEqual([]);
  });

  test('finds small faces in a large photo once its drive is back, and a face that fills one', async () => {
    const members = samples.map((own) => own[5]);
    const centres = await writeGroupPhoto(library.at('group.jpg'), members, 80);
    const closeUp = sharp(members[0]).extract({ left: 50, top: 40, width: 150, height: 170 }).resize(1200);
    writeFile(library.at('close.jpg'), await closeUp.toBuffer());
    await library.index('classic');
    renameSync(library.photos, `${library.photos} away`);
    expect(await library.index()).toMatchObject({ notices: [], progress: [] });
    expect(await library.facesIn('group')).toEqual([]);
    renameSync(`${library.photos} away`, library.photos);
    await library.index();
    for (const [who, centre] of centres.entries())
      expect(await personAt(library.engine, library.at('group.jpg'), centre)).toBe(await personOf(who));
    expect(await personAt(library.engine, library.at('close.jpg'))).toBe(await personOf(0));
    const first = await personOf(0);
    const face = (await library.facesIn('group')).find(({ personId }) => personId === first);
    const { path } = await library.engine.picture('face', `${face?.id}`);
    expect((await sharp(path).metadata()).width).toBeGreaterThan(120);
  });

  test('a tiny or blurred face founds nobody', async () => {
    const [stranger] = globSync(join(peopleFolder, 'strangers', '*.jpg')).sort();
    writeFile(library.at('tiny.jpg'), await sharp(stranger).resize(80).toBuffer());
    writeFile(library.at('blurred.jpg'), await sharp(stranger).blur(5).toBuffer());
    await library.index();
    for (const name of ['tiny.jpg', 'blurred.jpg']) expect(await personAt(library.engine, library.at(name))).toBeNull();
  });

  test('a face in a picture from outside finds its person', async () => {
    const { source } = await library.call('pictures.import', { file: { path: samples[1][5] } });
    const face = { source, region: { rect: [0.3, 0.25, 0.4, 0.5] as Rect }, face: true } as const;
    const { matches, good } = await library.call('search.examples', { query: { like: [face] } });
    const own = await library.call('people.faces', { ids: [(await personOf(1)) as number] });
    expect(new Set(matches.slice(0, good).map(({ id }) => id))).toEqual(new Set(own.map(({ photoId }) => photoId)));
  });
});
