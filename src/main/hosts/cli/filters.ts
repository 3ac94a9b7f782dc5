import { Command, InvalidArgumentError } from '@commander-js/extra-typings';
import { type Filter, fileTypes, mediaKinds } from '../../../shared/contract/browse.ts';
import type { Client } from '../../../shared/contract/index.ts';
import { dateError, rangeError } from '../../../shared/dates.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { MAX_RATING } from '../../../shared/limits.ts';
import { findAlbum, findFolder, findTag } from './lookup.ts';
import { absolutePath, integerFrom, many, manyOf } from './values.ts';

function date(text: string): string {
  const error = dateError(text);
  if (error) throw new InvalidArgumentError(error);
  return text;
}

/** Adds a command that takes the filters. `ownKinds` are what else its `--kind` may name. */
export function filteredCommand(parent: Command, name: string, ownKinds: readonly string[] = []) {
  const kinds = [...ownKinds, ...mediaKinds];
  const command = new Command(name)
    .copyInheritedSettings(parent)
    .optionsGroup('Filters:')
    .option('--folder <dir>', 'in this folder or below it', absolutePath)
    .option('--album <name>', 'in this album')
    .option('--tag <name>', 'with this tag or one below it; repeat to require several', many(String))
    .option('--favourite', 'favourites only')
    .option('--min-rating <n>', 'with at least this many stars', integerFrom(0, MAX_RATING))
    .option('--kind <kinds>', `only these: ${kinds.join(', ')}`, manyOf(kinds))
    .option('--type <types>', `of these types: ${fileTypes.join(', ')}`, manyOf(fileTypes))
    .option('--from <date>', 'taken in or after 2024, 2024-06 or 2024-06-01', date)
    .option('--to <date>', 'taken in or before such a date', date)
    .option('--text <words>', 'with these words in name, folder, tags, title, caption or camera')
    .optionsGroup('Options:');
  parent.addCommand(command);
  return command;
}

export type FilterOptions = ReturnType<ReturnType<typeof filteredCommand>['opts']>;

export async function toFilter(engine: Client, options: FilterOptions): Promise<Filter> {
  const { favourite, minRating, type: types, from, to, text } = options;
  const error = rangeError(options);
  if (error) throw new TesseraError('invalid-input', `--from ${from} --to ${to}: ${error}`);
  const filter: Filter = { favourite, minRating, types, from, to, text };
  const kinds = mediaKinds.filter((kind) => options.kind?.includes(kind));
  if (kinds.length === 1) filter.kind = kinds[0];
  if (options.folder !== undefined) {
    const { folder, subpath } = await findFolder(engine, options.folder);
    filter.folder = { id: folder.id, subpath };
  }
  if (options.album !== undefined) filter.albumId = (await findAlbum(engine, options.album)).id;
  if (options.tag) filter.tagIds = await Promise.all(options.tag.map(async (path) => (await findTag(engine, path)).id));
  return filter;
}
