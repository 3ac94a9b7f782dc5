import { type Command, Option } from '@commander-js/extra-typings';
import pMap from 'p-map';
import { type PhotoDetails, type PhotoSummary, sort } from '../../../../shared/contract/browse.ts';
import { type DuplicateGroup, type DuplicateKind, duplicateKinds } from '../../../../shared/contract/duplicates.ts';
import type { Client } from '../../../../shared/contract/index.ts';
import { FIELD_NAMES } from '../../../../shared/corrections.ts';
import { placeLabel } from '../../../../shared/places.ts';
import type { CommandContext } from '../context.ts';
import { filteredCommand, toFilter } from '../filters.ts';
import { findPhotos, pathsOf } from '../lookup.ts';
import { withProgress } from '../progress.ts';
import { table } from '../terminal.ts';
import { photosArgument } from '../values.ts';

const KIND_TITLES: Record<DuplicateKind, string> = {
  exact: 'Identical files',
  copy: 'Copies',
  similar: 'Similar shots',
};

/** Enough to keep the workers busy while others are answered from the store. */
const MAX_PROOFS_AT_ONCE = 4;

function proved(engine: Client, groups: DuplicateGroup[]): Promise<DuplicateGroup[]> {
  return pMap(
    groups,
    async (group) =>
      group.kind === 'copy' ? { ...group, ...(await engine.call('duplicates.prove', { ids: group.ids })) } : group,
    { concurrency: MAX_PROOFS_AT_ONCE },
  );
}

function describeGroup({ kind, ids, best, spare }: DuplicateGroup, paths: Map<number, string>): string[] {
  const notes = new Map<number | null, string>(spare.map((id) => [id, 'spare'])).set(best, 'best');
  return [KIND_TITLES[kind], ...ids.map((id) => `  ${(notes.get(id) ?? '').padEnd(5)}  ${paths.get(id)}`)];
}

/** What a list leaves behind is then collected young, which is much cheaper. */
const LISTED_AT_ONCE = 1000;

const stars = (rating: number) => (rating < 0 ? 'rejected' : '★'.repeat(rating));

function listed({ path, kind, width, height, takenAt, gps, rating, tags, thumbnail, online }: PhotoSummary) {
  return { path, kind, width, height, takenAt, gps, rating, tags, thumbnail, online };
}

function described(photo: PhotoDetails, stack: string[]) {
  const { type, bytes, offset, camera, lens, exposure, title, caption, creator, copyright, label, favourite, damaged } =
    photo;
  const albums = photo.albums.map(({ name }) => name);
  const texts = { title, caption, creator, copyright, label };
  return {
    ...listed({ ...photo, tags: photo.tags.map(({ path }) => path) }),
    type,
    duration: photo.duration,
    live: photo.live,
    bytes,
    datePrecision: photo.datePrecision,
    offset,
    camera,
    lens,
    exposure,
    place: photo.place,
    placeInFile: photo.placeInFile,
    ...texts,
    corrected: photo.corrected.map((field) => FIELD_NAMES[field]),
    favourite,
    picked: photo.picked,
    damaged,
    albums,
    stack,
  };
}

/** Its RAW or movie, and all the other frames of its burst or stack with theirs. The cover comes first. */
async function stackPaths(engine: Client, photo: PhotoDetails, ids: number[] | undefined): Promise<string[]> {
  if (!ids) return photo.stack;
  const frames = await engine.call('photos.details', { ids });
  return [...new Set(frames.flatMap(({ path, stack }) => [path, ...stack]))];
}

const longRow = ({ takenAt, width, height, rating, online, path, tags }: ReturnType<typeof listed>) => [
  takenAt.replace('T', ' '),
  `${width}×${height}`,
  stars(rating),
  online ? path : `${path} (offline)`,
  tags.join(', '),
];

function factLines({ path, exposure, gps, place, ...facts }: ReturnType<typeof described>): string[] {
  const rows = Object.entries({ ...facts, ...exposure, place: place && placeLabel(place), ...gps }).map(
    ([name, value]) => [`  ${name}`, Array.isArray(value) ? value.join(', ') : String(value ?? '')],
  );
  return [path, ...table(rows.filter(([, value]) => value !== ''))];
}

export function addListCommands(program: Command, { answer, wantsJson }: CommandContext): void {
  filteredCommand(program, 'list')
    .description('list photos, offline ones included')
    .addOption(
      new Option('--sort <key>', 'the order; manual is an album’s own')
        .choices(sort.shape.by.options)
        .default('date' as const),
    )
    .option('--reverse', 'the opposite order; otherwise newest, best and largest first, and names from A')
    .option('-l, --long', 'with date, size, rating and tags')
    .action(
      answer(async (engine, options) => {
        const descending = !['name', 'manual'].includes(options.sort) !== (options.reverse ?? false);
        const filter = await toFilter(engine, options);
        const { ids } = await engine.call('photos.layout', { filter, sort: { by: options.sort, descending } });
        if (!wantsJson() && !options.long) {
          const paths = await engine.call('photos.paths', { ids });
          return { json: null, lines: () => paths.map(([, path]) => path) };
        }
        const photos: ReturnType<typeof listed>[] = [];
        for (let at = 0; at < ids.length; at += LISTED_AT_ONCE)
          photos.push(
            ...(await engine.call('photos.summaries', { ids: ids.slice(at, at + LISTED_AT_ONCE) })).map(listed),
          );
        return { json: { photos }, lines: () => table(photos.map(longRow)) };
      }),
    );

  program
    .command('info')
    .description('show all that is known of photos')
    .addArgument(photosArgument())
    .action(
      answer(async (engine, paths) => {
        const ids = await findPhotos(engine, paths);
        const stacks = await engine.call('stacks.list', { ids });
        const framesOf = new Map(stacks.flatMap((stack) => stack.ids.map((id) => [id, stack.ids])));
        const photos = await pMap(
          await engine.call('photos.details', { ids }),
          async (photo) => described(photo, await stackPaths(engine, photo, framesOf.get(photo.id))),
          { concurrency: 1 },
        );
        return { json: { photos }, lines: () => photos.flatMap(factLines) };
      }),
    );

  filteredCommand(program, 'duplicates', duplicateKinds)
    .description('report identical files, copies and similar shots')
    .action(
      answer(async (engine, options) => {
        const kinds = duplicateKinds.filter((kind) => options.kind?.includes(kind));
        const input = { filter: await toFilter(engine, options), kinds: kinds.length > 0 ? kinds : undefined };
        const groups = await withProgress(engine, async () =>
          proved(engine, (await engine.call('duplicates.find', input)).groups),
        );
        const members = groups.flatMap(({ ids }) => ids);
        const paths = await pathsOf(engine, [...new Set(members)]);
        const named = (ids: number[]) => ids.map((id) => paths.get(id));
        return {
          json: { groups: groups.map(({ kind, ids, spare }) => ({ kind, paths: named(ids), spare: named(spare) })) },
          lines: () =>
            groups.length === 0 ? ['No duplicates'] : groups.flatMap((group) => describeGroup(group, paths)),
        };
      }),
    );
}
