// Random moves, renames, copies, edits, deletions, unpluggings and restarts, against a model of where each tag belongs.
import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { temporaryLibrary } from '../support/library.ts';
import { drawScene, writeFile } from '../support/pictures.ts';

const FIRST_SEED = Number(process.env.TESSERA_TEST_SEED ?? 1);
const ROUNDS = 30;
const picture = await drawScene({ width: 48, height: 32 }).jpeg().toBuffer();

test.for([
  ['once', 0],
  ['once', 1],
  ['once', 2],
  ['watch', 3],
])('in %s mode no tag is lost and none lands on the wrong photo (run %i)', async ([mode, run]) => {
  const random = seededRandom(FIRST_SEED * 100 + run);
  const pick = (items) => sample([...items], 1, random)[0];
  const library = temporaryLibrary({ mode });
  const { at } = library;
  /** By path. `content` names the bytes, and all files have one size so that size tells nothing. */
  const model = new Map<string, { content: number; tag: string }>();
  const deleted = [];
  let count = 0;
  // Within one scan, a file that is both edited and moved cannot be told from a new one, so each is touched once.
  let touched = new Set<string>();

  const write = (path, content) =>
    writeFile(at(path), Buffer.concat([picture, Buffer.from(String(content).padStart(6))]));
  const freshPath = () => `${pick(['', 'x/', 'y/', 'x/z/'])}${count++}.jpg`;
  const prepare = (path) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    return at(path);
  };
  const take = () => {
    const path = pick(model.keys().filter((name) => !touched.has(name)));
    // Nor can equal copies that all change places at once be told from each other.
    for (const [name, { content }] of model) if (content === model.get(path)?.content) touched.add(name);
    return path;
  };
  const put = (path, photo) => {
    model.set(path, photo);
    touched.add(path);
  };
  const rehome = (from, to) => {
    put(to, model.get(from));
    model.delete(from);
  };
  const add = () => {
    const [path, content] = [freshPath(), count++];
    write(path, content);
    put(path, { content, tag: '' });
  };

  const onFile = {
    move(path, to = freshPath()) {
      renameSync(at(path), prepare(to));
      rehome(path, to);
    },
    moveByCopying(path, to = freshPath()) {
      copyFileSync(at(path), prepare(to));
      rmSync(at(path));
      rehome(path, to);
    },
    copy(path, to = freshPath()) {
      copyFileSync(at(path), prepare(to));
      put(to, { content: model.get(path).content, tag: '' });
    },
    edit(path) {
      model.get(path).content = count++;
      write(path, model.get(path).content);
    },
    swap(path, other = take()) {
      if (!other) return;
      renameSync(at(path), at('held'));
      renameSync(at(other), at(path));
      renameSync(at('held'), at(other));
      const held = model.get(path);
      model.set(path, model.get(other)).set(other, held);
    },
    delete(path) {
      rmSync(at(path));
      deleted.push({ path, ...model.get(path) });
      model.delete(path);
    },
  };
  const restoreLast = () => {
    const { path, ...photo } = deleted.pop() ?? {};
    if (!path) return;
    write(path, photo.content);
    put(path, photo);
  };
  const renameFolder = () => {
    const to = `moved ${count++}`;
    if (!existsSync(at('x')) || touched.size > 0) return;
    renameSync(at('x'), at(to));
    for (const path of [...model.keys()]) if (path.startsWith('x/')) rehome(path, to + path.slice(1));
    touched = new Set(model.keys());
  };
  const change = () => {
    const roll = random();
    if (roll < 0.15 || model.size < 4) return add();
    if (roll < 0.22) return renameFolder();
    const path = take();
    const event = pick(Object.keys(onFile));
    // A deleted photo with a copy, or one that a new copy could be, has two right answers.
    const hasTwin =
      [...model.values(), ...deleted].filter(({ content }) => content === model.get(path)?.content).length > 1;
    if (path && !(hasTwin && event === 'delete')) onFile[event](path);
  };

  for (let index = 0; index < 6; index++) add();
  for (let round = 0; round < (mode === 'watch' ? ROUNDS / 2 : ROUNDS); round++) {
    await library.index();
    const found = Object.entries(await library.list()).map(([path, { tags }]) => [
      path,
      tags.map((tag) => tag.path).join(),
    ]);
    expect(new Map(found)).toEqual(new Map(model.entries().map(([path, { tag }]) => [path, tag])));
    for (const [path, photo] of model) {
      if (photo.tag) continue;
      photo.tag = `tag ${count++}`;
      await library.call('tags.add', { ids: [await library.id(path)], tag: photo.tag });
    }

    touched = new Set();
    const changeSome = () => {
      if (random() < 0.2) restoreLast();
      for (let left = 1 + random() * 4; left >= 1; left--) change();
    };
    const roll = random();
    if (roll < 0.15) {
      renameSync(library.photos, join(library.base, 'unplugged'));
      expect(await library.index()).toMatchObject({ photos: model.size, offline: model.size });
      renameSync(join(library.base, 'unplugged'), library.photos);
    }
    if (roll > 0.85) await library.reopen(changeSome);
    else changeSome();
  }
});
