import { resolve } from 'node:path';
import { program } from 'commander';
import { defaultLibraryFolder } from '../host/places.ts';
import { serve } from './serve.ts';

program.option('--library <dir>', 'the library folder', defaultLibraryFolder());
program
  .command('serve [folders...]')
  .option('--port <n>', 'the port', Number, 0)
  .action((folders: string[], { port }) =>
    serve({ libraryFolder: resolve(program.opts().library), folders: folders.map((path) => resolve(path)), port }),
  );
await program.parseAsync();
