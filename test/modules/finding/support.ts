// A few photos with places, dates, cameras and tags, for the engine's tests and the window's.
import { join } from 'node:path';
import type { Client } from '../../../src/shared/contract/index.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';

const ROME = [41.9, 12.49];
const NEW_YORK = [40.75, -73.99];

interface Shot {
  takenAt: string;
  at?: number[];
  camera?: string;
  lens?: string;
  caption?: string;
  width?: number;
  height?: number;
}

const SHOTS: Record<string, Shot> = {
  'forum.jpg': { takenAt: '2014:05:14 10:00:00', at: ROME, camera: 'EOS 5D', lens: 'EF 50mm' },
  'trevi.jpg': { takenAt: '2014:05:15 10:00:00', at: ROME, camera: 'EOS 5D Mark II', width: 160, height: 240 },
  'tiber.jpg': { takenAt: '2016:09:01 10:00:00', at: ROME, camera: 'EOS 5D', width: 480 },
  'liberty.jpg': { takenAt: '2014:05:30 10:00:00', at: NEW_YORK, caption: 'A protest march', width: 160 },
  'New York/taxi.jpg': { takenAt: '2019:03:02 10:00:00' },
  'IMG_2014.jpg': { takenAt: '2023:07:01 10:00:00', camera: 'X100' },
  'sand.jpg': { takenAt: '2023:07:02 10:00:00', camera: 'X100' },
};

const degrees = (value: number) => `${Math.round(Math.abs(value) * 1e4)}/10000 0/1 0/1`;

const gpsTags = ([lat, lon]: number[]) => ({
  GPSLatitudeRef: 'N',
  GPSLatitude: degrees(lat),
  GPSLongitudeRef: lon < 0 ? 'W' : 'E',
  GPSLongitude: degrees(lon),
});

export async function writeShots(folder: string) {
  for (const [seed, [name, shot]] of Object.entries(SHOTS).entries()) {
    const { takenAt, at, camera, lens, caption, width, height } = shot;
    const scene = drawScene({ seed, width, height }).withExif({
      IFD0: { ...(camera && { Model: camera }), ...(caption && { ImageDescription: caption }) },
      IFD2: { DateTimeOriginal: takenAt, ...(lens && { LensModel: lens }) },
      IFD3: at ? gpsTags(at) : {},
    });
    writeFile(join(folder, name), await scene.jpeg().toBuffer());
  }
  writeFile(join(folder, 'Screenshot 2021-01-05 at 10.00.00.png'), await drawScene({ seed: 99 }).png().toBuffer());
}

export const SCREENSHOT = 'Screenshot 2021-01-05 at 10.00.00.png';

/** Returns the id of each tag by its last name. */
export async function markShots(call: Client['call'], folder: string): Promise<Record<string, number>> {
  const idsOf = async (...names: string[]) =>
    (await call('photos.find', { paths: names.map((name) => join(folder, `${name}.jpg`)) })) as number[];
  await call('tags.add', { ids: await idsOf('forum', 'sand'), tag: 'People/Anna Rossi' });
  await call('tags.add', { ids: await idsOf('trevi'), tag: 'People/Annabel' });
  await call('tags.add', { ids: await idsOf('sand', 'IMG_2014'), tag: 'Beach' });
  await call('photos.rate', { ids: await idsOf('forum'), rating: 5 });
  await call('photos.rate', { ids: await idsOf('sand'), rating: 3 });
  const tags = (await call('tags.list', {})).flatMap((tag) => [tag, ...tag.children]);
  return Object.fromEntries(tags.map(({ name, id }) => [name, id]));
}
