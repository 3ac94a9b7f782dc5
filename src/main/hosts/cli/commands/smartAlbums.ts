import type { Command } from '@commander-js/extra-typings';
import { TesseraError } from '../../../../shared/errors.ts';
import { counted } from '../../../../shared/plural.ts';
import type { CommandContext } from '../context.ts';
import { filteredCommand, toFilter } from '../filters.ts';
import { findSmartAlbum, named } from '../lookup.ts';
import { changeReport } from '../reports.ts';
import { table } from '../terminal.ts';

export function addSmartAlbumCommands(program: Command, { answer }: CommandContext): void {
  const smart = program.command('smart-album').description('keep filters under a name');
  smart
    .command('list')
    .description('list them; "tessera list --smart-album NAME" lists the photos of one')
    .action(
      answer(async (engine) => {
        const smartAlbums = await Promise.all(
          (await engine.call('smartAlbums.list', {})).map(async ({ name, filter }) => ({
            name,
            photos: (await engine.call('photos.layout', { filter })).ids.length,
          })),
        );
        return {
          json: { smartAlbums },
          lines: () => table(smartAlbums.map(({ name, photos }) => [name, counted(photos)])),
        };
      }),
    );
  filteredCommand(smart, 'save')
    .description('make one of these filters, or give them to the one of this name')
    .argument('<name>')
    .action(
      answer(async (engine, name, options) => {
        const filter = await toFilter(engine, options);
        if (Object.keys(filter).length === 0)
          throw new TesseraError('invalid-input', 'A smart album needs a filter, such as --min-rating 4.');
        const existing = named(await engine.call('smartAlbums.list', {}), name, (album) => album.name);
        return changeReport(await engine.call('smartAlbums.save', { name, ...existing, filter }));
      }),
    );
  smart
    .command('rename <name> <new>')
    .description('rename one')
    .action(
      answer(async (engine, name, newName) =>
        changeReport(await engine.call('smartAlbums.save', { ...(await findSmartAlbum(engine, name)), name: newName })),
      ),
    );
  smart
    .command('delete <name>')
    .description('delete one; its photos stay in the library')
    .action(
      answer(async (engine, name) =>
        changeReport(await engine.call('smartAlbums.delete', { id: (await findSmartAlbum(engine, name)).id })),
      ),
    );
}
