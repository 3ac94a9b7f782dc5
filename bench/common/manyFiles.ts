import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from './bench.ts';

const SOURCES = 3000;
const FILES_PER_FOLDER = 250;
const YEARS_S = 15 * 365 * 86_400;

/** A folder of `count` real files: the given photos, made small, repeated with a different ending, and spread over 15 years. */
export async function manyFiles({ folder, seed }: Bench, count: number): Promise<string> {
  const target = cacheFolder('files', folder, seed, count);
  const finished = join(target, '.finished');
  if (existsSync(finished)) return target;
  console.error(`Writing ${count.toLocaleString('en')} files`);
  rmSync(target, { recursive: true, force: true });

  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.jpe?g$/i.test(name));
  const pictures: Buffer[] = [];
  for (const name of sample(names.sort(), Math.min(count, SOURCES), seededRandom(seed))) {
    pictures.push(
      await sharp(join(folder, name)).resize(400, 400, { fit: 'inside', withoutEnlargement: true }).jpeg().toBuffer(),
    );
  }
  for (let index = 0; index < count; index++) {
    const roll = join(target, `roll ${Math.floor(index / FILES_PER_FOLDER)}`);
    if (index % FILES_PER_FOLDER === 0) mkdirSync(roll, { recursive: true });
    const path = join(roll, `IMG_${index}.jpg`);
    const seconds = Date.UTC(2010, 0) / 1000 + (YEARS_S * (index - (index % 50))) / count + (index % 50);
    writeFileSync(path, Buffer.concat([pictures[index % pictures.length], Buffer.from(String(index))]));
    utimesSync(path, seconds, seconds);
  }
  writeFileSync(finished, '');
  return target;
}
