// For folders like Labeled Faces in the Wild: a folder for each person, whose face is at the centre of each photo.
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import sharp from 'sharp';
import { type Engine, openEngine } from '../../src/main/engine/engine.ts';
import { contains } from '../../src/shared/regions.ts';
import { cacheFolder } from './bench.ts';
import { photoFilesIn } from './photoFiles.ts';

/** OpenCV 5.1 cannot run this SFace file. */
export const OPENCV = ['opencv-python-headless<5'];

/** Each photo in this folder is of someone else. */
const STRANGERS = 'strangers';

export const labelOf = (path: string) => (basename(dirname(path)) === STRANGERS ? path : dirname(path));

/** Every other person's photos. Settings are chosen on the first half, and figures reported on the second. */
export function halvesOf(folder: string): [tuning: string[], heldOut: string[]] {
  const people = [...Map.groupBy(photoFilesIn(folder), labelOf).values()];
  const half = (parity: number) => people.filter((_, index) => index % 2 === parity).flat();
  return [half(0), half(1)];
}

/** Over all pairs of photos. A photo whose face is in no group, or was not found, counts against recall. */
export function pairScores(paths: string[], groupOf: (path: string) => number | null | undefined) {
  const pairsIn = (keyOf: (path: string) => unknown, among: string[]) =>
    [...Map.groupBy(among, keyOf).values()].reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
  const grouped = paths.filter(groupOf);
  const right = pairsIn((path) => `${groupOf(path)} ${labelOf(path)}`, grouped);
  return { Precision: right / pairsIn(groupOf, grouped), Recall: right / pairsIn(labelOf, paths) };
}

/** An empty library with the faces model, from the folder in `TESSERA_FACES_MODEL` or else downloaded. */
export async function facesLibrary(name: string) {
  const scratch = cacheFolder(name, process.pid);
  const photos = join(scratch, 'photos');
  mkdirSync(photos, { recursive: true });
  const libraryFolder = join(scratch, 'library');
  const engine = openEngine({ libraryFolder, mode: 'once' });
  await engine.call('models.install', { model: 'faces', from: process.env.TESSERA_FACES_MODEL });
  await engine.call('folders.add', { path: photos });
  return {
    engine,
    libraryFolder,
    photos,
    /** Returns the copy's path, which keeps the name of its folder. */
    copyIn(path: string): string {
      const copy = join(photos, basename(dirname(path)), basename(path));
      cpSync(path, copy);
      return copy;
    },
    async [Symbol.asyncDispose]() {
      await engine.close();
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}

/** The person whose face lies at this point of a photo. */
export async function personAt(engine: Engine, path: string, point: [number, number] = [0.5, 0.5]) {
  const [photoId] = await engine.call('photos.find', { paths: [path] });
  const faces = photoId ? await engine.call('faces.inPhoto', { photoId }) : [];
  return faces.find(({ rect }) => contains(rect, [...point, 0, 0]))?.personId;
}

/** As wide as the face in a photo of the set, in pixels. */
const FACE_WIDTH = 92;

/**
 * Writes a photo of 12 megapixels with these photos in rows, each face about `faceWidth` pixels wide. Returns where
 * their centres lie.
 */
export async function writeGroupPhoto(path: string, members: string[], faceWidth: number): Promise<[number, number][]> {
  const [width, height, side] = [4000, 3000, Math.round((250 * faceWidth) / FACE_WIDTH)];
  const columns = Math.ceil(Math.sqrt((members.length * width) / height));
  const rows = Math.ceil(members.length / columns);
  const centres = members.map((_, at): [number, number] => [
    ((at % columns) + 0.5) / columns,
    (Math.floor(at / columns) + 0.5) / rows,
  ]);
  const tiles = members.map(async (member, at) => ({
    input: await sharp(member).resize(side).png({ compressionLevel: 0 }).toBuffer(),
    left: Math.round(centres[at][0] * width - side / 2),
    top: Math.round(centres[at][1] * height - side / 2),
  }));
  await sharp({ create: { width, height, channels: 3, background: '#789' } })
    .composite(await Promise.all(tiles))
    .jpeg({ quality: 88, optimiseCoding: false })
    .toFile(path);
  return centres;
}
