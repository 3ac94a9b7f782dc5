import { resolve } from 'node:path';
import { Command, CommanderError } from '@commander-js/extra-typings';
import { description, version } from '../../../../package.json' with { type: 'json' };
import { TesseraError } from '../../../shared/errors.ts';
import { defaultLibraryFolder } from '../common/installedFiles.ts';
import { runBatch } from './batch.ts';
import { addCanvasCommands } from './commands/canvas.ts';
import { addDataCommands } from './commands/data.ts';
import { addEditCommand } from './commands/edit.ts';
import { addFilingCommands } from './commands/filing.ts';
import { addIndexCommands } from './commands/indexing.ts';
import { addIngestCommand } from './commands/ingest.ts';
import { addListCommands } from './commands/list.ts';
import { addOrganiseCommands } from './commands/organise.ts';
import { addPeopleCommands } from './commands/people.ts';
import { addPilesCommand } from './commands/piles.ts';
import { addSearchCommands } from './commands/search.ts';
import { addSmartAlbumCommands } from './commands/smartAlbums.ts';
import { addWindowCommands } from './commands/window.ts';
import type { CommandContext, Report } from './context.ts';
import type { Session } from './session.ts';
import { absolutePath } from './values.ts';

const EXAMPLES = `
Examples:
  tessera index ~/Pictures
  tessera similar bus.jpg --top 10
  tessera search --like red-car.jpg blue-car.jpg --unlike tractor.jpg --off hue
  tessera pattern beach.jpg --quadrants 00=0.9,01=0.1 --anywhere
  tessera list --tag Places/Rome --min-rating 4 --json`;

/** Runs one command. Within a batch, `batchLibrary` is the library of lines that name none. */
export async function runCommand(args: string[], session: Session, batchLibrary?: string) {
  let report: Report | undefined;
  let printed = '';
  let usage = '';
  const program = new Command('tessera')
    .description(description)
    .option('--library <dir>', "the library folder, made on first use (default: the desktop app's)", absolutePath)
    .option('--json', 'print one JSON document')
    .version(version)
    .addHelpText('after', EXAMPLES)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => (printed += text), writeErr: (text) => (usage += text) })
    .exitOverride();

  const context: CommandContext = {
    libraryFolder: () => resolve(program.opts().library ?? batchLibrary ?? defaultLibraryFolder()),
    wantsJson: () => batchLibrary !== undefined || program.opts().json === true,
    answer:
      (ask) =>
      async (...input) => {
        report = await ask(await session.engine(context.libraryFolder()), ...input);
      },
  };

  if (!batchLibrary) addWindowCommands(program.commandsGroup('Window:'), context);
  addIndexCommands(program.commandsGroup('Library:'), context);
  addIngestCommand(program, context);
  addListCommands(program.commandsGroup('Find:'), context);
  addSearchCommands(program, context);
  addCanvasCommands(program, context);
  addOrganiseCommands(program.commandsGroup('Organise:'), context);
  addEditCommand(program, context);
  addFilingCommands(program, context);
  addSmartAlbumCommands(program, context);
  addPilesCommand(program, context);
  addPeopleCommands(program, context);
  addDataCommands(program.commandsGroup('Your data:'), context);
  program.commandsGroup('Other:').helpCommand('help [command]', 'describe a command');
  if (!batchLibrary) {
    program
      .command('batch')
      .description('run each input line, a JSON array of arguments, and print one line of JSON for it')
      .action(() => runBatch(async (line) => (await runCommand(line, session, context.libraryFolder())).report?.json));
  }

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw new TesseraError('invalid-input', describeUsageError(error, usage));
    const text = printed.trimEnd();
    report = { json: error.code === 'commander.version' ? { version } : { help: text }, lines: () => text.split('\n') };
  }
  return { report, wantsJson: program.opts().json === true };
}

function describeUsageError(error: CommanderError, usage: string): string {
  // Commander answers a missing subcommand with a whole page of help.
  const command = /^Usage: ([a-z ]+?) \[/.exec(usage)?.[1] ?? 'tessera';
  if (error.code === 'commander.help') return `A command is missing or unknown. See "${command} --help".`;
  return error.message.replace(/^error: /, '');
}
