import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from '@commander-js/extra-typings';
import { TesseraError } from '../../../../shared/errors.ts';
import type { CommandContext } from '../context.ts';
import { warn } from '../terminal.ts';
import { absolutePath, integerFrom, many } from '../values.ts';

export function addWindowCommands(program: Command, { libraryFolder }: CommandContext): void {
  program
    .command('open', { isDefault: true })
    .description('open the desktop app, or a browser where that cannot run (the default)')
    .argument('[folders...]', 'folders to add', many(absolutePath))
    // As the default, this also gets mistyped commands with their options, and should speak of the command.
    .allowUnknownOption()
    .action(async (folders = []) => {
      const stray = folders.find((path) => !statSync(path, { throwIfNoEntry: false })?.isDirectory());
      if (stray) {
        throw new TesseraError(
          'invalid-input',
          `"${basename(stray)}" is no command, option or folder. See "tessera --help".`,
        );
      }
      const { runDesktopApp } = await import('../electron.ts');
      const obstacle = await runDesktopApp(libraryFolder(), folders);
      if (!obstacle) return;
      warn(`${obstacle}, so Tessera is served to your browser instead.`);
      const { serve } = await import('../serve.ts');
      await serve({ libraryFolder: libraryFolder(), folders, port: 0, opensBrowser: process.stdout.isTTY });
    });

  program
    .command('serve')
    .description('serve the same window to a browser on this machine')
    .argument('[folders...]', 'folders to add', many(absolutePath))
    .option('--port <n>', 'by default, any free one', integerFrom(0, 65_535))
    .action(async (folders = [], { port = 0 }) => {
      const { serve } = await import('../serve.ts');
      await serve({ libraryFolder: libraryFolder(), folders, port, opensBrowser: false });
    });
}
