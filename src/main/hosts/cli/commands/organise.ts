import { Argument, type Command } from '@commander-js/extra-typings';
import { namesTo } from '../../../../shared/albumFolders.ts';
import type { Flag } from '../../../../shared/contract/culling.ts';
import type { Client } from '../../../../shared/contract/index.ts';
import type { Change } from '../../../../shared/contract/organise.ts';
import { MAX_RATING } from '../../../../shared/limits.ts';
import { counted } from '../../../../shared/plural.ts';
import type { CommandContext } from '../context.ts';
import { allTags, findAlbum, findPhotos, findTag, named } from '../lookup.ts';
import { changeReport } from '../reports.ts';
import { table } from '../terminal.ts';
import { absolutePath, integerFrom, photosArgument } from '../values.ts';
import { addSuggestionCommands } from './suggestions.ts';

const FLAGS = { pick: 'picked', reject: 'rejected', none: 'none' } satisfies Record<string, Flag>;

const countLines = (items: { name: string; photos: number }[]) =>
  table(items.map(({ name, photos }) => [name, counted(photos)]));

export function addOrganiseCommands(program: Command, context: CommandContext): void {
  const { answer } = context;
  const edit = <Args extends unknown[]>(change: (engine: Client, ...args: Args) => Promise<Change>) =>
    answer<Args>(async (engine, ...args) => changeReport(await change(engine, ...args)));

  program
    .command('rate')
    .description(`give photos 0 to ${MAX_RATING} stars`)
    .argument('<stars>', '0 takes the rating away', integerFrom(0, MAX_RATING))
    .addArgument(photosArgument())
    .action(
      edit(async (engine, rating, paths) =>
        engine.call('photos.rate', { ids: await findPhotos(engine, paths), rating }),
      ),
    );

  program
    .command('flag')
    .description('pick or reject photos')
    .addArgument(new Argument('<flag>', 'none takes the flag away').choices(['pick', 'reject', 'none'] as const))
    .addArgument(photosArgument())
    .action(
      edit(async (engine, flag, paths) =>
        engine.call('photos.flag', { ids: await findPhotos(engine, paths), flag: FLAGS[flag] }),
      ),
    );

  const favourite = program.command('favourite').description('add and remove favourites');
  const tag = program.command('tag').description('tag photos; suggest, list, rename and delete tags');
  for (const [verb, direction] of [
    ['add', 'to'],
    ['remove', 'from'],
  ] as const) {
    favourite
      .command(verb)
      .description(`${verb} photos ${direction} the favourites`)
      .addArgument(photosArgument())
      .action(
        edit(async (engine, paths) =>
          engine.call('photos.favourite', { ids: await findPhotos(engine, paths), favourite: verb === 'add' }),
        ),
      );
    tag
      .command(verb)
      .description(`${verb} a tag ${direction} photos`)
      .argument('<name>', 'a nested tag reads Places/Rome')
      .addArgument(photosArgument())
      .action(
        edit(async (engine, name, paths) =>
          engine.call(`tags.${verb}`, { ids: await findPhotos(engine, paths), tag: name }),
        ),
      );
  }

  tag
    .command('list')
    .description('list the tags')
    .action(
      answer(async (engine) => {
        const tags = (await allTags(engine)).map(({ path, photos }) => ({ name: path, photos }));
        return { json: { tags }, lines: () => countLines(tags) };
      }),
    );
  tag
    .command('rename <name> <new-name>')
    .description('rename or move a tag; if the new one exists, the two merge')
    .action(edit(async (engine, name, to) => engine.call('tags.rename', { id: (await findTag(engine, name)).id, to })));
  tag
    .command('delete <name>')
    .description('delete a tag and those below it')
    .action(edit(async (engine, name) => engine.call('tags.delete', { id: (await findTag(engine, name)).id })));
  addSuggestionCommands(tag, context);

  const album = program.command('album').description('fill, order, list, rename and delete albums');
  album
    .command('add <name>')
    .description('add photos to an album, which is made if it is new')
    .addArgument(photosArgument())
    .action(
      edit(async (engine, name, paths) => {
        const ids = await findPhotos(engine, paths);
        const known = named(await engine.call('albums.list', {}), name, (album) => album.name);
        if (known) return engine.call('albums.add', { id: known.id, ids });
        return { ...(await engine.call('albums.create', { name, ids })), changed: ids.length };
      }),
    );
  album
    .command('remove <name>')
    .description('take photos out of an album')
    .addArgument(photosArgument())
    .action(
      edit(async (engine, name, paths) =>
        engine.call('albums.remove', { id: (await findAlbum(engine, name)).id, ids: await findPhotos(engine, paths) }),
      ),
    );
  album
    .command('create <name>')
    .description('make an empty album')
    .action(edit((engine, name) => engine.call('albums.create', { name })));
  album
    .command('list')
    .description('list the albums; "tessera list --album NAME" lists the photos of one')
    .action(
      answer(async (engine) => {
        const folders = await engine.call('albumFolders.list', {});
        const albums = (await engine.call('albums.list', {})).map(({ name, photos, folderId }) => ({
          name,
          photos,
          folder: namesTo(folders, folderId).join('/') || undefined,
        }));
        return {
          json: { albums },
          lines: () => table(albums.map(({ name, photos, folder }) => [name, counted(photos), folder ?? ''])),
        };
      }),
    );
  album
    .command('rename <name> <new-name>')
    .description('rename an album')
    .action(
      edit(async (engine, name, to) =>
        engine.call('albums.rename', { id: (await findAlbum(engine, name)).id, name: to }),
      ),
    );
  album
    .command('order <name>')
    .description('put these of its photos first, in this order; "tessera list --sort manual" shows it')
    .addArgument(photosArgument())
    .action(
      edit(async (engine, name, paths) =>
        engine.call('albums.putFirst', {
          id: (await findAlbum(engine, name)).id,
          ids: await findPhotos(engine, paths),
        }),
      ),
    );
  album
    .command('cover <name>')
    .description('choose its cover')
    .argument('<photo>', 'one of its photos', absolutePath)
    .action(
      edit(async (engine, name, path) => {
        const [photoId] = await findPhotos(engine, [path]);
        return engine.call('albums.setCover', { id: (await findAlbum(engine, name)).id, photoId });
      }),
    );
  album
    .command('move <name>')
    .description('put an album in a folder of albums, which is made if it is new')
    .argument('[folder]', 'a nested one reads Work/2024; none is the top level')
    .action(
      edit(async (engine, name, folder = '') => {
        const { id } = await findAlbum(engine, name);
        const names = folder.split('/').filter((part) => part.trim());
        const folderId = names.length > 0 ? (await engine.call('albumFolders.create', { names })).id : null;
        return engine.call('albums.move', { id, folderId });
      }),
    );
  album
    .command('delete <name>')
    .description('delete an album, but not its photos')
    .action(edit(async (engine, name) => engine.call('albums.delete', { id: (await findAlbum(engine, name)).id })));
}
