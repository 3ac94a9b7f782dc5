// What a user can ask of the engine, but for the searches and the work on pictures that have benchmarks of their own.
import { join } from 'node:path';
import type { Filter } from '../../src/shared/contract/browse.ts';
import type { CallName, Input } from '../../src/shared/contract/index.ts';
import type { UsedLibrary } from './usedLibrary.ts';

export type TimedCall = { [Name in CallName]: [name: Name, input: Input<Name>, note?: string] }[CallName];

const WORLD = { south: -85, west: -180, north: 85, east: 180 };

export async function everyCall({ engine, paths, scratch }: UsedLibrary): Promise<TimedCall[]> {
  const { ids: all } = await engine.call('photos.layout', {});
  const files = (await engine.call('photos.find', { paths })) as number[];
  const [{ folder }] = await engine.call('photos.details', { ids: files });
  const [made] = (await engine.call('folders.list', {})).sort((a, b) => b.photos - a.photos);
  const [tag] = (await engine.call('tags.list', {})).filter(({ name }) => name === 'Beach');
  const [album] = (await engine.call('albums.list', {})).filter(({ name }) => name === 'Best');
  const { ids: inAlbum } = await engine.call('photos.layout', { filter: { albumId: album.id } });
  const people = await engine.call('people.list', {});
  const [person, unnamed] = [people[0], people.filter(({ name }) => !name)[0]];
  const [{ country }] = await engine.call('places.list', {});
  const [stack] = await engine.call('stacks.list', {});
  const [one, screen] = [[person.cover.photoId], all.slice(0, 200)];

  const onOneAndAll = (make: (ids: number[]) => TimedCall) =>
    Object.entries({ one, all }).map(([which, ids]) => {
      const [name, input, note] = make(ids);
      return [name, input, note ? `${note}, ${which}` : which] as TimedCall;
    });
  const filters: Record<string, Filter> = {
    tag: { tagIds: [tag.id] },
    album: { albumId: album.id },
    folder: { folder: { id: made.id, subpath: 'roll 2' } },
    untagged: { untagged: true },
    stars: { minRating: 3 },
    place: { place: { country } },
    'with a place': { hasPlace: true },
    camera: { cameras: ['Canon EOS 3'] },
    'a day of any year': { ofAnyYear: '05-14' },
    words: { text: 'canon roll 3' },
  };
  const corrections = { caption: 'At the lake', label: 'Green', shift: -60, gps: { lat: 41.9, lon: 12.5 } };
  const exported = join(scratch, 'library.json');

  return [
    ['status', {}],
    ['photos.layout', {}],
    ...(['name', 'rating', 'size'] as const).map(
      (by): TimedCall => ['photos.layout', { sort: { by, descending: true } }, `by ${by}`],
    ),
    ...Object.entries(filters).map(([note, filter]): TimedCall => ['photos.layout', { filter }, note]),
    ['photos.get', { ids: screen }, '200'],
    ...onOneAndAll((ids) => ['photos.details', { ids }]),
    ['photos.summaries', { ids: all }, 'all'],
    ['photos.paths', { ids: all }, 'all'],
    ...(['folders.list', 'tags.list', 'albums.list', 'smartAlbums.list', 'stacks.list'] as const).map(
      (name): TimedCall => [name, {}],
    ),
    ['stacks.list', { ids: one }, 'one'],
    ['photos.rejected', {}],
    ['missing.list', {}],
    ['problems.list', {}],
    ['folders.describeRemoval', { id: made.id }],
    ['filters.choices', {}],
    ...['b', 'ma', 'un', 'canon 20'].map((text): TimedCall => ['filters.complete', { filter: { text } }, text]),
    ['filters.interpret', { filter: { text: 'beach May 2014' } }],
    ['years.overview', { today: '2026-05-14' }],
    ['years.placesOfMonth', { month: '2014-05' }],
    ['places.list', {}],
    ['places.extent', {}],
    ['places.clusters', { area: WORLD, zoom: 2 }],
    ['places.search', { text: 'san' }],
    ['piles.untagged', {}],
    ['suggestions.forTag', { tagId: tag.id }],
    ...onOneAndAll((ids) => ['suggestions.likelyTags', { groups: [ids] }]),
    ['people.list', { minPhotos: 2 }],
    ['people.get', { id: person.id }],
    ['people.faces', { ids: [person.id] }],
    ['people.questions', { id: person.id }],
    ['faces.inPhoto', { photoId: one[0] }],
    ...onOneAndAll((ids) => ['positions.offers', { ids }]),
    ...onOneAndAll((ids) => ['exports.summary', { ids }]),
    ...onOneAndAll((ids) => ['files.trashedWith', { ids }]),

    ...onOneAndAll((ids) => ['photos.rate', { ids, rating: 4 }]),
    ...onOneAndAll((ids) => ['photos.flag', { ids, flag: 'rejected' }]),
    ...onOneAndAll((ids) => ['tags.add', { ids, tag: 'Timed' }]),
    ['tags.remove', { ids: all, tag: tag.path }, 'all'],
    ['tags.rename', { id: tag.id, to: 'Coast' }],
    ['tags.delete', { id: tag.id }],
    ...onOneAndAll((ids) => ['albums.create', { name: 'Timed', ids }]),
    ['albums.arrange', { id: album.id, ids: inAlbum.slice(0, 1), to: 'first' }],
    ['albums.delete', { id: album.id }],
    ['stacks.make', { ids: screen }, '200'],
    ['stacks.setCover', { id: stack.ids[1] }],
    ['stacks.leave', { ids: all }, 'all'],
    ...Object.entries(corrections).flatMap(([field, value]) =>
      onOneAndAll((ids) => ['photos.correct', { ids, [field]: value }, field]),
    ),
    ['photos.correct', { ids: files.slice(0, 1), rotate: 90 }, 'turn, one'],
    ['suggestions.answer', { tagId: tag.id, yes: screen.slice(0, 10), no: screen.slice(10, 20) }],
    ['people.name', { id: unnamed.id, name: 'Timed' }],
    ['people.merge', { ids: [person.id, unnamed.id] }],
    ['faces.reject', { ids: [person.cover.id] }],
    ['folders.remove', { id: made.id }],

    ['filing.rename', { ids: files, pattern: 'Timed {n}' }, `${files.length} files`],
    ['filing.move', { ids: files, to: { id: folder.id, subpath: 'Timed' } }, `${files.length} files`],
    ['files.export', { ids: files, folder: scratch, name: 'Exported' }, `${files.length} files`],
    ['sidecars.write', { ids: files }, `${files.length} files`],
    ['files.trash', { ids: files }, `${files.length} files`],
    ['backups.make', {}],
    ['data.export', { path: exported }],
    ['data.import', { path: exported }],
  ];
}
