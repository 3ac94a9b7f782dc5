import { cpSync, globSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { libraryPathsIn } from '../../../src/main/library/libraryPaths.ts';
import type { Rect } from '../../../src/shared/contract/query.ts';
import { faceExample } from '../../../src/shared/faces.ts';
import { runCli } from '../../support/cli.ts';
import { plantFaces, pretendFacesModel } from '../../support/faces.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { writeVideo } from '../../support/videos.ts';
import { ANN, BOB, CHILD, withPeople } from './support.ts';

const FAMILY = { a: [ANN], b: [ANN], both: [ANN, BOB], c: [BOB], none: [] };

async function family(more = {}) {
  const library = withPeople(temporaryLibrary());
  await library.add({ ...FAMILY, ...more });
  return Object.assign(library, { ann: await library.personIn('a'), bob: await library.personIn('c') });
}

test('the tags that are people are those filed under People, and those of a named face', async () => {
  const { call, ann, id } = await family();
  await call('people.name', { id: ann, name: 'Ann' });
  const [{ id: annsTag }] = await call('people.tags', {});
  await call('tags.rename', { id: annsTag, to: 'Choir/Ann' });
  await call('tags.add', { ids: [await id('none.jpg')], tag: ['People/Family/Cy', 'Peoples/Inuit', 'Rome'] });
  expect((await call('people.tags', {})).map(({ name }) => name).sort()).toEqual(['Ann', 'Cy']);
});

test('a named person is a tag, which new photos get, and undo takes back', async () => {
  const library = await family();
  const { call, ann, bob } = library;
  expect((await call('people.list', {})).map(({ id, photos }) => [id, photos])).toEqual([
    [ann, 3],
    [bob, 2],
  ]);
  await call('people.name', { id: bob, name: 'Bob' });
  expect(await call('people.name', { id: ann, name: 'Ann' })).toMatchObject({ id: ann, changed: 1 });
  expect(await call('people.name', { id: ann, name: 'Ann' })).toMatchObject({ changed: 0 });
  await library.add({ later: [ANN], far: [{ who: ANN, tiny: true }], speck: [{ who: 9, tiny: true }] });
  expect(await library.people()).toEqual(['Ann: a b both far later', 'Bob: both c']);
  expect(await library.tagged('People/Ann')).toBe('a b both far later');
  expect(await library.face('later')).toMatchObject({ personId: ann, name: 'Ann', confirmed: false });
  const tagIds = (await call('people.list', {})).map(({ tagId }) => tagId as number);
  expect(await library.names({ tagIds })).toEqual(['both.jpg']);
  expect(await library.names({ text: 'bob' })).toEqual(['both.jpg', 'c.jpg']);

  await call('history.undo', {});
  expect(await library.people()).toEqual(['?: a b both far later', 'Bob: both c']);
  expect(await library.tagged('People/Ann')).toBe('');
  await call('history.redo', {});
  expect(await library.people()).toEqual(['Ann: a b both far later', 'Bob: both c']);
  expect(await library.tagged('People/Ann')).toBe('a b both far later');

  // What is done to the tag is done to the person.
  await call('tags.remove', { ids: [await library.id('b.jpg')], tag: 'People/Ann' });
  expect(await library.face('b')).toMatchObject({ personId: null, name: null });
  await call('tags.rename', { id: tagIds[0], to: 'People/Family/Anna' });
  expect(await library.people()).toEqual(['Anna: a both far later', 'Bob: both c']);
  await call('tags.rename', { id: tagIds[1], to: 'People/Family/Anna' });
  expect(await library.people()).toEqual(['Anna: a both both c far later']);
  await call('history.undo', {});
  await call('tags.delete', { id: tagIds[1] });
  expect(await library.people()).toEqual(['?: both c', 'Anna: a both far later']);
  await call('history.undo', {});
  await call('people.name', { id: ann, name: 'A/B' });
  expect(await library.people()).toEqual(['A/B: a both far later', 'Bob: both c']);
  expect(await library.tagged('People/Family/A∕B')).toBe('a both far later');
});

test('one person has several looks, and a face that was taken away stays away', async () => {
  const library = await family({ b: [{ who: ANN, likeness: 0.7 }], young: [CHILD], younger: [CHILD] });
  const { call, ann, bob } = library;
  const child = await library.personIn('young');
  await call('people.name', { id: ann, name: 'Ann' });
  expect(await call('people.name', { id: child, name: 'ANN' })).toMatchObject({ id: ann, changed: 1 });
  await expect(call('people.name', { id: child, name: 'Eve' })).rejects.toThrow(/no person/);
  await library.add({ youngest: [CHILD], old: [ANN] });
  expect(await library.tagged('People/Ann')).toBe('a b both old young younger youngest');
  await call('history.undo', {});
  expect(await library.people()).toEqual(['?: both c', '?: young younger youngest', 'Ann: a b both old']);
  expect(await library.tagged('People/Ann')).toBe('a b both old');

  await call('faces.reject', { ids: [(await library.face('b')).id] });
  await library.reopen();
  await library.add({ newest: [ANN] });
  expect(await library.tagged('People/Ann')).toBe('a both newest old');
  expect(await library.personIn('b')).not.toBe(ann);

  // Naming one face brings its group along, and undo takes the group back too.
  await call('faces.name', { ids: [(await library.face('c')).id], name: 'Ann' });
  expect(await library.personIn('both', 1)).toBe(ann);
  await call('history.undo', {});
  expect(await library.people()).toEqual(['?: b', '?: both c', '?: young younger youngest', 'Ann: a both newest old']);

  const others = [await library.personIn('c'), child];
  expect(await call('people.merge', { ids: [...others, ann] })).toMatchObject({ id: ann, changed: 2 });
  expect(await call('people.get', { id: bob })).toBeNull();
  expect(await library.tagged('People/Ann')).toBe('a both c newest old young younger youngest');
});

test('asks about lookalikes once, and a face in a tray finds its person', async () => {
  const maybe = { who: ANN, likeness: 0.4 };
  const library = await family({ maybe: [maybe], perhaps: [maybe] });
  const { call, ann } = library;
  await call('people.name', { id: ann, name: 'Ann' });
  const [yes, no] = [await library.face('maybe'), await library.face('perhaps')];
  const asked = await call('people.questions', { id: ann });
  expect(asked.map(({ face }) => face.id).sort()).toEqual([yes.id, no.id].sort());
  await call('people.answer', { id: ann, same: [yes.id], different: [no.id] });
  expect(await call('people.questions', { id: ann })).toEqual([]);
  expect(await library.tagged('People/Ann')).toBe('a b both maybe');

  const [hers, his] = [faceExample(await library.face('a')), faceExample(await library.face('c'))];
  async function search(query: object) {
    const { matches, good } = await call('search.examples', { query });
    const photos = await call('photos.get', { ids: matches.slice(0, good).map(({ id }) => id) });
    return photos.map(({ name }) => name);
  }
  await library.add(Object.fromEntries([...'12345'].map((name) => [name, []])));
  expect((await search({ like: [hers] })).sort()).toEqual(['b.jpg', 'both.jpg', 'maybe.jpg']);
  expect((await search({ like: [hers, his] }))[0]).toBe('both.jpg');
  expect((await search({ like: [hers], unlike: [his] })).sort()).toEqual(['b.jpg', 'maybe.jpg']);
  await library.write('like-b.jpg', { seed: 2, width: 241 });
  await library.plant({});
  const scene = { source: { photoId: await library.id('like-b.jpg') } };
  expect((await search({ like: [hers, scene] }))[0]).toBe('b.jpg');

  await call('history.undo', {});
  expect(await call('people.questions', { id: ann })).toHaveLength(2);
});

test('every decision survives a move, rebuilt descriptors, a restore and a JSON export, until all is forgotten', async () => {
  const library = await family({ statue: [7] });
  const { call, ann, bob } = library;
  await call('people.name', { id: ann, name: 'Ann' });
  await call('faces.reject', { ids: [(await library.face('b')).id] });
  await call('people.setCover', { id: ann, faceId: (await library.face('both')).id });
  await call('people.hide', { ids: [bob], hidden: true });
  await call('faces.remove', { ids: [(await library.face('statue')).id] });
  const drawn = { photoId: await library.id('none.jpg'), rect: [0.5, 0.5, 0.25, 0.25] as Rect, name: 'Eve' };
  const { id } = await call('faces.draw', drawn);
  expect(await call('faces.draw', drawn)).toMatchObject({ id, changed: 0 });
  const picture = await sharp((await library.engine.picture('face', `${id}`)).path).metadata();
  expect([picture.width, picture.height]).toEqual([90, 90]);

  async function expectAllKept(where: ReturnType<typeof withPeople>) {
    expect(await where.people()).toEqual(['?: b', 'Ann: a both', 'Eve: none']);
    expect(await where.people(true)).toEqual(['?: both c']);
    expect(await where.facesIn('statue')).toEqual([]);
    expect((await where.call('people.list', {}))[0].cover.photoId).toBe(await where.id('both.jpg'));
    expect(await where.tagged('People/Ann')).toBe('a both');
  }
  await expectAllKept(library);
  const [{ name: backup }] = await call('backups.make', {});
  const exported = join(library.base, 'export.json');
  await call('data.export', { path: exported });

  mkdirSync(library.at('moved'));
  renameSync(library.at('a.jpg'), library.at('moved/a.jpg'));
  await library.index();
  expect(await library.face('moved/a')).toMatchObject({ name: 'Ann' });
  renameSync(library.at('moved/a.jpg'), library.at('a.jpg'));
  const paths = libraryPathsIn(library.libraryFolder);
  await library.reopen(() => rmSync(paths.derived));
  await library.plant({ ...FAMILY, statue: [7] });
  await expectAllKept(library);

  await call('people.merge', { ids: [ann, bob] });
  await call('backups.restore', { name: backup });
  await expectAllKept(library);

  const fresh = withPeople(temporaryLibrary());
  cpSync(library.photos, fresh.photos, { recursive: true });
  await fresh.index();
  await fresh.call('data.import', { path: exported });
  await fresh.plant({ ...FAMILY, statue: [7] });
  await expectAllKept(fresh);
  await fresh.call('data.import', { path: exported });
  await expectAllKept(fresh);

  const derived = new Sqlite(paths.derived);
  const vector = derived.prepare('SELECT vector FROM face_vectors').pluck().get() as Buffer;
  derived.close();
  const filesWithVector = () =>
    globSync(`${paths.folder}/*.sqlite*`).filter((file) => readFileSync(file).includes(vector));
  expect(filesWithVector()).not.toEqual([]);
  await call('people.forget', {});
  expect(filesWithVector()).toEqual([]);
  expect(globSync(`${paths.folder}/{faces,models/faces}`)).toEqual([]);
  await call('backups.restore', { name: backup });
  expect([await library.people(), await library.facesIn('a')]).toEqual([[], []]);
  expect(await library.tagged('People/Ann')).toBe('a both');
});

test('a face follows its photo when that is turned or edited', async () => {
  const library = await family();
  await library.call('people.name', { id: library.ann, name: 'Ann' });
  const { id } = await library.face('a');
  const description = '<rdf:Description xmlns:tiff="http://ns.adobe.com/tiff/1.0/" tiff:Orientation="6"/>';
  writeFile(
    library.at('a.jpg.xmp'),
    `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${description}</rdf:RDF>`,
  );
  await library.index('classic');
  const turned = [{ id, name: 'Ann', rect: [0.5, 0.125, 0.25, 0.125] }];
  expect(await library.facesIn('a')).toMatchObject(turned);
  // On its side, the detector misses it.
  await library.plant({ a: [] });
  expect(await library.facesIn('a')).toMatchObject(turned);

  const before = await library.facesIn('both');
  const edited = await sharp(library.at('both.jpg')).modulate({ brightness: 1.1 }).toBuffer();
  writeFile(library.at('both.jpg'), edited);
  await library.plant({ both: [{ who: ANN, rect: [0.5, 0.5, 0.25, 0.25] }] });
  expect(await library.facesIn('both')).toMatchObject([
    { id: before[0].id, confirmed: true, rect: [0.5, 0.5, 0.25, 0.25] },
  ]);
});

test('a crowd of 500 is kept whole, and its names pass to the duplicate that is kept', async () => {
  const library = withPeople(temporaryLibrary());
  const crowd = Array.from({ length: 500 }, (_, at) => ({
    who: 1 + (at % 63),
    tiny: true,
    rect: [(at % 25) / 25, Math.floor(at / 25) / 20, 0.03, 0.04] as Rect,
  }));
  await library.write('crowd.jpg', { seed: 1 });
  cpSync(library.at('crowd.jpg'), library.at('copy.jpg'));
  await library.plant({ crowd, copy: crowd });
  const faces = await library.facesIn('crowd');
  expect([faces.length, await library.people()]).toEqual([500, []]);
  await library.call('faces.name', { ids: [faces[7].id], name: 'Ann' });
  const groups = [{ keep: await library.id('copy.jpg'), trash: [faces[7].photoId] }];
  await library.call('duplicates.resolveExact', { groups });
  expect(await library.people()).toEqual(['Ann: copy']);
  expect(await library.face('copy', 7)).toMatchObject({ name: 'Ann', confirmed: true });
});

test('a damaged model costs nothing else', async () => {
  const library = temporaryLibrary();
  for (const seed of [1, 2, 3, 4, 5, 6]) await library.write(`${seed}.jpg`, { seed });
  pretendFacesModel(library.libraryFolder);
  await expect(library.index()).rejects.toThrow(/Finding faces has stopped: YuNet and SFace is damaged/);
  const { matches } = await library.call('search.examples', {
    query: { like: [{ source: { photoId: await library.id('1.jpg') } }] },
  });
  expect(matches).toHaveLength(5);
  expect(await library.call('people.list', {})).toEqual([]);
});

test('a face in a video’s moments counts once, and is corrected once', async () => {
  const library = await family();
  const { call, ann } = library;
  await call('people.name', { id: ann, name: 'Ann' });
  await writeVideo(library.at('clip.mp4'), { seconds: 9, scene: (seconds) => 50 + Math.floor(seconds / 3) });
  await library.index('classic');
  plantFaces(library.libraryFolder, { 'clip.mp4@2': [{ who: ANN }], 'clip.mp4@3': [{ who: ANN }] });
  expect(await library.people()).toEqual(['?: both c', 'Ann: a b both clip.mp4']);
  expect(await library.tagged('People/Ann')).toBe('a b both clip.mp4');
  const photoId = await library.id('clip.mp4');
  const [face] = await call('faces.inPhoto', { photoId });
  expect(face.at).toBeGreaterThan(0);
  expect((await sharp((await library.engine.picture('face', `${face.id}`)).path).metadata()).format).toBe('jpeg');
  const { matches } = await call('search.examples', { query: { like: [faceExample(await library.face('a'))] } });
  expect(matches.find(({ id }) => id === photoId)?.at).toBe(face.at);
  plantFaces(library.libraryFolder, {
    'clip.mp4': [{ who: BOB }],
    'clip.mp4@2': [{ who: ANN }],
    'clip.mp4@3': [{ who: ANN }],
  });
  await library.people();
  // The poster shows someone else in the same spot.
  const byMoment = await call('search.examples', { query: { like: [faceExample(face)] } });
  const found = byMoment.matches.slice(0, byMoment.good).map(({ id }) => id);
  expect(found).toContain(await library.id('a.jpg'));
  expect(found).not.toContain(await library.id('c.jpg'));
  await call('faces.reject', { ids: [face.id] });
  expect(await library.tagged('People/Ann')).toBe('a b both');
});

test('the command line lists people, and naming two alike merges them', async () => {
  const library = await family();
  const run = async (...args: string[]) =>
    JSON.parse((await runCli(['--library', library.libraryFolder, '--json', 'people', ...args])).stdout);
  await library.call('people.name', { id: library.ann, name: 'Ann' });
  expect(await run('name', `${library.bob}`, 'ann')).toMatchObject({ changed: 1 });
  const face = { path: library.at('c.jpg'), rect: [0.125, 0.25, 0.125, 0.25] };
  expect(await run('list')).toEqual({
    people: [{ id: library.ann, name: 'Ann', faces: expect.arrayContaining([face]) }],
  });
});
