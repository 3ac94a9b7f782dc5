// Random events on disk and in the app, against a plain model of which picture has which marks.
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { FULL } from '../faults/support.ts';
import { temporaryLibrary } from '../support/library.ts';
import { drawScene, writeFile } from '../support/pictures.ts';
import { replaceFile } from './support.ts';

const FIRST_SEED = Number(process.env.TESSERA_TEST_SEED ?? 1);
const ROUNDS = 30;
const FILE_BYTES = 6000;

interface Photo {
  picture: number;
  /** How often it has been edited. */
  version: number;
  tag: string;
  rating: number;
}

const isDated = ({ picture }: Photo) => picture % 2 === 0;

/** All files have one size, so that size tells nothing. */
async function bytesOf(photo: Photo) {
  const scene = drawScene({ seed: photo.picture, width: 96, height: 64 })
    .rotate(90 * photo.version)
    .modulate({ brightness: 1 + 0.02 * photo.version });
  if (isDated(photo)) scene.withExif({ IFD2: { DateTimeOriginal: `${1900 + photo.picture / 2}:01:01 12:00:00` } });
  return Buffer.concat([await scene.jpeg().toBuffer()], FILE_BYTES);
}

const marksOf = ({ tag, rating }: Pick<Photo, 'tag' | 'rating'>) => `${tag} ${rating}`;

async function marksIn(library: ReturnType<typeof temporaryLibrary>) {
  const details = await library.call('photos.details', { ids: (await library.call('photos.layout', {})).ids });
  const missing = await library.call('missing.list', {});
  return {
    shown: new Map(
      details.map(({ path, tags, rating }) => [path, marksOf({ tag: tags.map(({ path }) => path).join(), rating })]),
    ),
    missing: missing.map(({ tags, rating }) => marksOf({ tag: tags.join(), rating })).sort(),
  };
}

const ALL_RUNS = [
  ['once', 0],
  ['watch', 3],
  ['once', 1],
  ['once', 2],
] as const;
const RUNS = FULL ? ALL_RUNS : ALL_RUNS.slice(0, 2);

test.for(RUNS)('in %s mode no mark is lost and none lands on the wrong photo (run %i)', async ([mode, run]) => {
  const random = seededRandom(FIRST_SEED * 100 + run);
  const pick = <Item>(items: Iterable<Item>): Item | undefined => sample([...items], 1, random)[0];
  const library = temporaryLibrary({ mode });
  const { at } = library;
  const model = new Map<string, Photo>();
  const deleted: { path: string; photo: Photo; bytes: Buffer }[] = [];
  const freedPaths = new Set<string>();
  let count = 0;
  // Each picture meets one event between two scans. More can have two right answers.
  let touched = new Set<number>();

  const isAlone = ({ picture }: Photo) =>
    [...model.values(), ...deleted.map(({ photo }) => photo)].filter((other) => other.picture === picture).length === 1;
  const prepare = (path: string) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    return at(path);
  };
  /** Often the name of a photo that has left, whose sidecar may still be there. */
  const freePath = () => {
    const reused = random() < 0.4 && pick(freedPaths.values().filter((path) => !model.has(path)));
    return reused || `${pick(['', 'x/', 'y/', 'x/z/'])}${count++}.jpg`;
  };
  const take = () => {
    const [path, photo] = pick(model.entries().filter(([, { picture }]) => !touched.has(picture))) ?? [];
    if (photo) touched.add(photo.picture);
    return path;
  };
  const photoAt = (path: string) => model.get(path) as Photo;
  const put = (path: string, photo: Photo) => {
    model.set(path, photo);
    touched.add(photo.picture);
  };
  const vacate = (path: string) => {
    const photo = photoAt(path);
    model.delete(path);
    freedPaths.add(path);
    return photo;
  };
  const add = async (path = freePath()) => {
    const photo = { picture: count++, version: 0, tag: '', rating: 0 };
    replaceFile(at(path), await bytesOf(photo));
    put(path, photo);
  };
  const edited = (path: string) => bytesOf({ ...photoAt(path), version: ++photoAt(path).version });
  const remove = (path: string) => {
    deleted.push({ path, bytes: readFileSync(at(path)), photo: vacate(path) });
    rmSync(at(path));
  };
  // A copy under the name of a sidecar that was made for those very bytes rightly reads it.
  const newPath = () => `${count++}.jpg`;

  const onAnyFile: Record<string, (path: string) => unknown> = {
    move(path, to = isAlone(photoAt(path)) ? freePath() : newPath()) {
      renameSync(at(path), prepare(to));
      put(to, vacate(path));
    },
    moveByCopying(path, to = newPath()) {
      copyFileSync(at(path), prepare(to));
      rmSync(at(path));
      put(to, vacate(path));
    },
    copy(path, to = newPath()) {
      copyFileSync(at(path), prepare(to));
      put(to, { ...photoAt(path), tag: '', rating: 0 });
    },
    editInPlace: async (path) => writeFile(at(path), await edited(path)),
  };
  // With a copy about, these have two right answers.
  const onLoneFile: typeof onAnyFile = {
    editByReplacing: async (path) => replaceFile(at(path), await edited(path)),
    async editAndRename(path, to = freePath()) {
      if (!isDated(photoAt(path))) return;
      replaceFile(at(to), await edited(path));
      rmSync(at(path));
      put(to, vacate(path));
    },
    async editBesideThenMoveOver(path) {
      writeFile(at('edit.jpg'), await edited(path));
      await library.index();
      renameSync(at('edit.jpg'), at(path));
    },
    async deleteThenWriteEdit(path) {
      const bytes = await edited(path);
      rmSync(at(path));
      await library.index();
      replaceFile(at(path), bytes);
    },
    swap(path, other = take()) {
      if (!other || !isAlone(photoAt(other))) return;
      renameSync(at(path), at('held'));
      renameSync(at(other), at(path));
      renameSync(at('held'), at(other));
      const held = photoAt(path);
      model.set(path, photoAt(other)).set(other, held);
    },
    delete: remove,
    async replaceByAnother(path) {
      remove(path);
      await add(path);
    },
  };
  const restoreLast = () => {
    const { path, photo, bytes } = deleted.pop() ?? {};
    if (!path || !photo || !bytes) return;
    const to = model.has(path) ? freePath() : path;
    replaceFile(at(to), bytes);
    put(to, photo);
  };
  const renameFolder = () => {
    const to = `moved ${count++}`;
    if (!existsSync(at('x')) || touched.size > 0) return;
    renameSync(at('x'), at(to));
    for (const path of [...model.keys()]) if (path.startsWith('x/')) put(to + path.slice(1), vacate(path));
  };
  const change = async () => {
    const roll = random();
    if (roll < 0.15 || model.size < 4) return add();
    if (roll < 0.22) return renameFolder();
    const path = take();
    if (path) await pick(Object.values({ ...onAnyFile, ...(isAlone(photoAt(path)) && onLoneFile) }))?.(path);
  };
  const expected = () => ({
    shown: new Map(model.entries().map(([path, photo]) => [at(path), marksOf(photo)])),
    missing: deleted.map(({ photo }) => marksOf(photo)).sort(),
  });
  const exportNow = async () => {
    const path = join(library.base, `${count++}.json`);
    await library.call('data.export', { path });
    return path;
  };

  const exports: string[] = [];
  for (let index = 0; index < 6; index++) await add();
  for (let round = 0; round < (mode === 'watch' ? ROUNDS / 2 : ROUNDS); round++) {
    await library.index();
    expect(await marksIn(library)).toEqual(expected());
    if (exports.length > 0 && random() < 0.2) {
      await library.call('data.import', { path: exports.at(-1) as string });
      expect((await marksIn(library)).shown).toEqual(expected().shown);
      await library.call('history.undo', {});
    }
    for (const [path, photo] of model) {
      if (photo.tag && random() > 0.1) continue;
      const ids = [await library.id(path)];
      Object.assign(photo, { tag: photo.tag || `tag ${count++}`, rating: 1 + Math.floor(5 * random()) });
      await library.call('tags.add', { ids, tag: photo.tag });
      await library.call('photos.rate', { ids, rating: photo.rating });
    }
    if (random() < 0.3) expect(await library.call('sidecars.write', {})).toMatchObject({ failures: [], conflicts: [] });
    exports.push(await exportNow());

    const roll = random();
    if (roll < 0.15) {
      renameSync(library.photos, join(library.base, 'unplugged'));
      expect(await library.index()).toMatchObject({ photos: model.size, offline: model.size });
      renameSync(join(library.base, 'unplugged'), library.photos);
    }
    touched = new Set();
    if (random() < 0.2) restoreLast();
    for (let left = 1 + random() * 4; left >= 1; left--) await change();
    if (roll > 0.85) await library.reopen();
  }

  // Another library knows the photos from the export alone.
  await library.index();
  const other = temporaryLibrary();
  for (const path of [...model.keys(), ...freedPaths]) rmSync(`${at(path)}.xmp`, { force: true });
  await other.call('folders.add', { path: library.photos });
  await other.index();
  await other.call('data.import', { path: await exportNow() });
  expect((await marksIn(other)).shown).toEqual(expected().shown);
});
