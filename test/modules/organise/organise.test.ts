import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryLibrary } from '../../support/library.ts';

async function threePhotos() {
  const library = temporaryLibrary();
  for (const [seed, name] of ['a', 'b', 'c'].entries())
    await library.write(`${name}.jpg`, { seed, width: 32, height: 32 });
  await library.index();
  const [a, b, c] = await Promise.all(['a.jpg', 'b.jpg', 'c.jpg'].map(library.id));
  const tagIds = async () => {
    const flatten = (tags) => tags.flatMap((tag) => [[tag.path, tag.id], ...flatten(tag.children)]);
    return Object.fromEntries(flatten(await library.call('tags.list', {})));
  };
  return { library, call: library.call, a, b, c, tagIds };
}

test('a nested tag counts and finds the photos of the tags below it', async () => {
  const { library, call, a, b, c, tagIds } = await threePhotos();
  expect(await call('tags.add', { ids: [a, b], tag: ' Places / Rome ' })).toMatchObject({ changed: 2 });
  expect(await call('tags.add', { ids: [a, 999], tag: 'Places/Rome' })).toMatchObject({ changed: 0 });
  await call('tags.add', { ids: [a], tag: 'Places/Oslo' });
  await call('tags.add', { ids: [c], tag: 'Places 2' });

  expect(await call('tags.list', {})).toMatchObject([
    {
      path: 'Places',
      photos: 2,
      children: [
        { name: 'Oslo', photos: 1 },
        { name: 'Rome', photos: 2 },
      ],
    },
    { path: 'Places 2', photos: 1 },
  ]);
  const ids = await tagIds();
  expect(await library.names({ tagIds: [ids.Places] })).toEqual(['a.jpg', 'b.jpg']);
  expect(await library.names({ tagIds: [ids['Places/Rome'], ids['Places/Oslo']] })).toEqual(['a.jpg']);
  await expect(call('tags.add', { ids: [a], tag: '/' })).rejects.toThrow(/needs a name/);
});

test('renaming moves a whole branch, merges where the name exists, and saved searches follow', async () => {
  const { library, call, a, b, tagIds } = await threePhotos();
  await call('tags.add', { ids: [a], tag: 'Trips/Rome/Forum' });
  await call('tags.add', { ids: [b], tag: 'Places/Rome' });
  const before = await tagIds();
  const search = { kind: 'examples' as const, query: { like: [{ source: { photoId: a } }] } };
  await call('searches.save', { name: 'Rome', search, filter: { tagIds: [before['Trips/Rome']] } });

  await expect(call('tags.rename', { id: before.Trips, to: 'Trips/Old' })).rejects.toThrow(/inside itself/);
  await call('tags.rename', { id: before.Trips, to: 'Places' });
  expect(Object.keys(await tagIds())).toEqual(['Places', 'Places/Rome', 'Places/Rome/Forum']);
  const [{ filter }] = await call('searches.list', {});
  expect(await library.names(filter)).toEqual(['a.jpg', 'b.jpg']);
});

test('a branch can move up into its own parent', async () => {
  const { library, call, a, b, tagIds } = await threePhotos();
  await call('tags.add', { ids: [a], tag: 'A/B' });
  await call('tags.add', { ids: [b], tag: 'A/B/B' });
  await call('tags.add', { ids: [a], tag: 'A/B/X' });
  await call('tags.add', { ids: [b], tag: 'A/B/B/X' });
  await call('tags.rename', { id: (await tagIds())['A/B'], to: 'A' });
  const photos = await library.list();
  expect(photos['a.jpg'].tags).toMatchObject([{ path: 'A' }, { path: 'A/X' }]);
  expect(photos['b.jpg'].tags).toMatchObject([{ path: 'A/B' }, { path: 'A/B/X' }]);
});

test('albums, ratings and favourites filter the library, and survive a restart', async () => {
  const { library, call, a, b, c } = await threePhotos();
  const { id } = await call('albums.create', { name: 'Best', ids: [a, b] });
  await call('albums.remove', { id, ids: [b] });
  await call('photos.rate', { ids: [b, c], rating: 3 });
  await call('photos.favourite', { ids: [c], favourite: true });
  await expect(call('albums.create', { name: 'Best' })).rejects.toMatchObject({ code: 'conflict' });
  await library.reopen();

  expect(await library.names({ albumId: id })).toEqual(['a.jpg']);
  expect(await library.names({ minRating: 3 })).toEqual(['b.jpg', 'c.jpg']);
  expect(await library.names({ minRating: 3, favourite: true })).toEqual(['c.jpg']);
});

test('any run of edits is undone step by step to each earlier state, and redone to each later one', async () => {
  const { library, call, a, b, c, tagIds } = await threePhotos();
  const ids = fc.subarray([a, b, c]);
  const tag = fc.constantFrom('A', 'A/B', 'a/b', 'A/B/C', 'B', 'b', "it's");
  const name = fc.constantFrom('One', 'Two');
  const albumId = async (wanted) => (await call('albums.list', {})).find((album) => album.name === wanted)?.id ?? 999;
  const tagId = async (path) => (await tagIds())[path] ?? 999;
  const edit = fc.oneof(
    fc.record({ ids, rating: fc.nat(5) }).map((input) => () => call('photos.rate', input)),
    fc.record({ ids, favourite: fc.boolean() }).map((input) => () => call('photos.favourite', input)),
    fc.record({ ids, tag }).map((input) => () => call('tags.add', input)),
    fc.record({ ids, tag }).map((input) => () => call('tags.remove', input)),
    fc.tuple(tag, tag).map(
      ([from, to]) =>
        async () =>
          call('tags.rename', { id: await tagId(from), to }),
    ),
    tag.map((path) => async () => call('tags.delete', { id: await tagId(path) })),
    fc.record({ ids, name }).map((input) => () => call('albums.create', input)),
    fc.tuple(name, ids).map(
      ([album, some]) =>
        async () =>
          call('albums.add', { id: await albumId(album), ids: some }),
    ),
    name.map((album) => async () => call('albums.delete', { id: await albumId(album) })),
  );
  const state = async () => [
    await library.list(),
    await call('tags.list', {}),
    await call('albums.list', {}),
    await library.names({ text: 'it' }),
  ];

  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 8 }), async (edits) => {
      const states = [await state()];
      for (const run of edits) {
        const change = await run().catch((error) => void expect(error.code).not.toBe('internal'));
        if (change?.changed) states.push(await state());
        else expect(await state()).toEqual(states.at(-1));
      }
      for (const earlier of states.toReversed().slice(1)) {
        await call('history.undo', {});
        expect(await state()).toEqual(earlier);
      }
      for (const later of states.slice(1)) {
        await call('history.redo', {});
        expect(await state()).toEqual(later);
      }
    }),
    { numRuns: 40 },
  );
});
