// A large library as years of use leave it, with cameras, places, RAW pairs, bursts, marks, people and corrections.
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Engine, openEngine } from '../../src/main/engine/engine.ts';
import { describers } from '../../src/main/engine/modules.ts';
import { DescriptorTable } from '../../src/main/library/descriptors.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { encodeFaces, FACES } from '../../src/main/modules/people/algorithm/descriptor.ts';
import { facesDescriber } from '../../src/main/modules/people/describer.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from './bench.ts';
import { largeLibrary, type Perturb } from './largeLibrary.ts';
import type { BenchLibrary } from './libraries.ts';
import { FACES_A_PHOTO, madeUpFaces } from './madeUpFaces.ts';
import { scatterPositions } from './positions.ts';

/** So many photos have real files, for the work that needs them. */
export const REAL_FILES = 100;
const SYLLABLES = 'an be ca do el fi ga ho is ju ka lo ma ne or pa ro sa ti vi'.split(' ');

/** Nine photos in ten are from a camera. One in twenty is a RAW behind a JPEG, and one in ten is in a burst of five. */
function describeShots(libraryFolder: string, size: number, seed: number): void {
  const db = openDatabase(libraryPathsIn(libraryFolder));
  const table = new DescriptorTable(db, FACES, facesDescriber.version);
  const { faces } = madeUpFaces(size, seed);
  db.write(['photos'], () => {
    db.connection.exec(`
      UPDATE photos SET captured_at = taken_at WHERE id % 10 != 7;
      UPDATE photo_facts SET facts = json_set(facts, '$.takenAt', captured_at, '$.dateSource', 'original',
        '$.camera', 'Canon EOS ' || (id * 12 / ${size}), '$.lens', 'EF ' || (20 + id % 30) || 'mm')
        FROM photos WHERE id = photo_id AND captured_at IS NOT NULL;
      UPDATE photos SET type = 'raw', name = replace(jpeg.name, '.jpg', '.cr2'), sort_key = jpeg.sort_key
        FROM photos AS jpeg WHERE jpeg.id = photos.id - 1 AND photos.id % 20 = 0;
      INSERT INTO burst_frames SELECT id, id - id % 50 + 1, 'burst', id % 7 FROM photos WHERE id % 50 BETWEEN 1 AND 5;
      DELETE FROM stale_burst_days`);
    const keys = db.values<string>(`SELECT picture_key FROM photos WHERE id % ${FACES_A_PHOTO} = 0`);
    for (const [at, key] of keys.entries())
      table.put(key, encodeFaces(faces.slice(at * FACES_A_PHOTO, (at + 1) * FACES_A_PHOTO)));
  });
  db.connection.close();
}

async function mark(engine: Engine, seed: number): Promise<void> {
  const random = seededRandom(seed);
  const { ids } = await engine.call('photos.layout', {});
  const some = (share: number) =>
    Array.from({ length: Math.ceil(ids.length * share) }, () => ids[Math.floor(random() * ids.length)]);
  const word = () => sample(SYLLABLES, 3, random).join('');
  for (let tag = 0; tag < 300; tag++)
    await engine.call('tags.add', { ids: some(1 / 300), tag: `${SYLLABLES[tag % 20]}/${word()}` });
  await engine.call('tags.add', { ids: some(0.1), tag: 'Beach' });
  await engine.call('albums.create', { name: 'Best', ids: some(0.05) });
  for (let album = 0; album < 100; album++)
    await engine.call('albums.create', { name: `${word()} ${album}`, ids: some(0.002) });
  for (const rating of [1, 3, 5]) await engine.call('photos.rate', { ids: some(0.05), rating });
  await engine.call('photos.favourite', { ids: some(0.03), favourite: true });
  for (const flag of ['picked', 'rejected'] as const) await engine.call('photos.flag', { ids: some(0.03), flag });
  for (const change of [{ gps: null }, { shift: -3600 }, { caption: 'By the old harbour' }, { label: 'Red' }])
    await engine.call('photos.correct', { ids: some(0.03), ...change });
  await engine.call('smartAlbums.save', { name: 'Stars', filter: { minRating: 3 } });
  // With a first face the library takes in the others, although it has no model.
  await engine.call('faces.draw', { photoId: 1, rect: [0, 0, 0.5, 0.5] });
  for (const { id } of (await engine.call('people.list', {})).slice(0, 5))
    await engine.call('people.name', { id, name: word() });
  await engine.call('places.list', {});
  await engine.call('photos.layout', { filter: { text: 'beach' } });
}

/** Kept between runs. The descriptors are the real ones repeated, so what a search finds here means nothing. */
async function keptLibrary(source: BenchLibrary, size: number, seed: number): Promise<string> {
  const repeat: Perturb = (bytes) => bytes;
  const kinds = describers.flatMap(({ when, kinds }) => (when === 'first' ? kinds : []));
  // The seed is its own, since other benchmarks must not meet these marks.
  const plan = { size, seed: seed + 0.5, kinds: Object.fromEntries(kinds.map((kind) => [kind, repeat])) };
  await using large = largeLibrary(source, { ...plan, thumbnails: true });
  const { engine, libraryFolder } = large;
  if (!existsSync(join(libraryFolder, 'used'))) {
    describeShots(libraryFolder, size, seed);
    scatterPositions(libraryFolder, seed);
    await mark(engine, seed);
    writeFileSync(join(libraryFolder, 'used'), '');
  }
  return libraryFolder;
}

/** A copy for one run, which may change it freely. */
export async function usedLibrary(source: BenchLibrary, size: number, { seed }: Pick<Bench, 'seed'>) {
  const scratch = cacheFolder('used', process.pid);
  const [libraryFolder, filesFolder] = [join(scratch, 'library'), join(scratch, 'files')];
  const [from, to] = [await keptLibrary(source, size, seed), libraryFolder].map(libraryPathsIn);
  mkdirSync(libraryFolder, { recursive: true });
  for (const part of ['database', 'derived'] as const) cpSync(from[part], to[part]);
  symlinkSync(from.thumbnails, to.thumbnails, 'junction');

  const paths = sample(source.photos, REAL_FILES, seededRandom(seed)).map(({ path, name }, at) => {
    const copy = join(filesFolder, `${at} ${name}`);
    cpSync(path, copy);
    return copy;
  });
  const engine = openEngine({ libraryFolder, mode: 'once', trash: async (path) => rmSync(path) });
  await engine.call('folders.add', { path: filesFolder });
  await engine.call('index.run', { features: 'classic' });
  return {
    ...{ engine, scratch, libraryFolder, filesFolder, paths },
    async [Symbol.asyncDispose]() {
      await engine.close();
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}

export type UsedLibrary = Awaited<ReturnType<typeof usedLibrary>>;
