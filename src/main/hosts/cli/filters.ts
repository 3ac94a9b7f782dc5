import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { type Filter, fileTypes, mediaKinds } from '../../../shared/contract/browse.ts';
import type { Client } from '../../../shared/contract/index.ts';
import { dateError, rangeError } from '../../../shared/dates.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { MAX_RECENT_DAYS, shapes, withoutEmptyParts, withPart } from '../../../shared/filterParts.ts';
import { MAX_RATING } from '../../../shared/limits.ts';
import { findAlbum, findEquipment, findFolder, findPlace, findSmartAlbum, findTag } from './lookup.ts';
import { absolutePath, integerFrom, many, manyOf } from './values.ts';

function date(text: string): string {
  const error = dateError(text);
  if (error) throw new InvalidArgumentError(error);
  return text;
}

/** An empty value is usually an unset shell variable, and must not let every photo through. */
function name(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('A name cannot be empty.');
  return text.trim();
}

/** Adds a command that takes the filters. `ownKinds` are what else its `--kind` may name. */
export function filteredCommand(parent: Command, title: string, ownKinds: readonly string[] = []) {
  const kinds = [...ownKinds, ...mediaKinds];
  const command = new Command(title)
    .copyInheritedSettings(parent)
    .optionsGroup('Filters:')
    .option('--folder <dir>', 'in this folder or below it', absolutePath)
    .option('--album <name>', 'in this album')
    .option('--smart-album <name>', 'in this smart album')
    .option('--tag <name>', 'with this tag or one below it; repeat to require several', many(String))
    .option('--any-tag <name>', 'with at least one of these tags; repeat it', many(String))
    .option('--not-tag <name>', 'without this tag or one below it; repeat it', many(String))
    .option('--untagged', 'with no tag at all')
    .option('--favourite', 'favourites only')
    .option('--min-rating <n>', 'with at least this many stars', integerFrom(0, MAX_RATING))
    .option('--unrated', 'with no stars')
    .option('--label <colour>', 'with this colour label', name)
    .option('--picked', 'picked')
    .option('--rejected', 'rejected')
    .option('--no-rejected', 'not rejected')
    .option('--kind <kinds>', `only these: ${kinds.join(', ')}`, manyOf(kinds))
    .option('--type <types>', `of these types: ${fileTypes.join(', ')}`, manyOf(fileTypes))
    .addOption(new Option('--shape <shape>', 'of this shape').choices(shapes))
    .option('--screenshots', 'screenshots only')
    .option('--no-screenshots', 'all but screenshots')
    .option('--camera <name>', 'taken with this camera, or with any whose name has these words', name)
    .option('--lens <name>', 'likewise for the lens', name)
    .option('--place <name>', 'taken in this city, region or country, as Rome or "Paris, Texas"', name)
    .option('--with-place', 'with a place')
    .addOption(new Option('--without-place', 'with no place').conflicts('withPlace'))
    .option('--from <date>', 'taken in or after 2024, 2024-06 or 2024-06-01', date)
    .option('--to <date>', 'taken in or before such a date', date)
    .option('--added-within <days>', 'added today, or up to this many days ago', integerFrom(0, MAX_RECENT_DAYS))
    .option('--last-import', 'from the last import of a card')
    .option('--text <words>', 'as the search box: people, places, dates, and words of names, tags and captions')
    .optionsGroup('Options:');
  parent.addCommand(command);
  return command;
}

export type FilterOptions = ReturnType<ReturnType<typeof filteredCommand>['opts']>;

export async function toFilter(engine: Client, options: FilterOptions): Promise<Filter> {
  const { favourite, minRating, untagged, unrated, label, picked, rejected, shape, lastImport, from, to, text } =
    options;
  const error = rangeError(options);
  if (error) throw new TesseraError('invalid-input', `--from ${from} --to ${to}: ${error}`);
  const tagIdsOf = (paths: string[] = []) => Promise.all(paths.map(async (path) => (await findTag(engine, path)).id));
  const filter: Filter = {
    ...{ favourite, minRating, untagged, unrated, label, picked, rejected, shape, lastImport, from, to, text },
    types: options.type,
    screenshot: options.screenshots,
    hasPlace: options.withoutPlace ? false : options.withPlace,
    addedWithinDays: options.addedWithin,
    tagIds: await tagIdsOf(options.tag),
    anyTagIds: await tagIdsOf(options.anyTag),
    notTagIds: await tagIdsOf(options.notTag),
  };
  const kinds = mediaKinds.filter((kind) => options.kind?.includes(kind));
  if (kinds.length === 1) filter.kind = kinds[0];
  if (options.folder !== undefined) {
    const { folder, subpath } = await findFolder(engine, options.folder);
    filter.folder = { id: folder.id, subpath };
  }
  if (options.album !== undefined) filter.albumId = (await findAlbum(engine, options.album)).id;
  if (options.place) filter.place = await findPlace(engine, options.place);
  if (options.camera) filter.cameras = await findEquipment(engine, 'cameras', options.camera);
  if (options.lens) filter.lenses = await findEquipment(engine, 'lenses', options.lens);
  const given = withoutEmptyParts(filter);
  if (options.smartAlbum === undefined) return given;
  const saved = (await findSmartAlbum(engine, options.smartAlbum)).filter;
  return withPart(
    saved,
    withoutEmptyParts({ ...given, text: [saved.text, text].filter(Boolean).join(' ') || undefined }),
  );
}
