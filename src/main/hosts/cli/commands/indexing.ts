import { Argument, type Command, Option } from '@commander-js/extra-typings';
import type { Client } from '../../../../shared/contract/index.ts';
import { modelNames } from '../../../../shared/contract/models.ts';
import { TesseraError } from '../../../../shared/errors.ts';
import { counted } from '../../../../shared/plural.ts';
import type { CommandContext } from '../context.ts';
import { findFolder } from '../lookup.ts';
import { withProgress } from '../progress.ts';
import { changeReport, failureLines, indexAndReport, statusReport } from '../reports.ts';
import { megabytes, table } from '../terminal.ts';
import { absolutePath, many } from '../values.ts';
import { addMissingCommands } from './missing.ts';

async function findWatchedFolder(engine: Client, path: string) {
  const { folder, subpath } = await findFolder(engine, path);
  if (subpath === '') return folder;
  throw new TesseraError('invalid-input', `${path} is only a part of the watched folder ${folder.path}.`);
}

function addFolderCommands(program: Command, { answer }: CommandContext): void {
  const folder = program.command('folder').description('list, remove and relink watched folders');
  folder
    .command('list')
    .description('list them; "tessera index FOLDER" adds one')
    .action(
      answer(async (engine) => {
        const folders = (await engine.call('folders.list', {})).map(({ path, photos, online }) => ({
          path,
          photos,
          online,
        }));
        const rows = folders.map(({ path, photos, online }) => [path, counted(photos), online ? '' : 'offline']);
        return { json: { folders }, lines: () => table(rows) };
      }),
    );
  folder
    .command('remove')
    .description('forget a folder; its files stay where they are')
    .argument('<folder>', 'a watched folder', absolutePath)
    .option('--yes', 'even if its photos have ratings, tags or albums')
    .action(
      answer(async (engine, path, { yes }) => {
        const { id } = await findWatchedFolder(engine, path);
        const { rated, tagged, inAlbums } = await engine.call('folders.describeRemoval', { id });
        if (rated + tagged + inAlbums > 0 && !yes) {
          const loss = `${counted(rated, 'rated photo')}, ${counted(tagged, 'tagged photo')} and ${counted(inAlbums)} in albums`;
          throw new TesseraError('conflict', `This would forget ${loss}. Add --yes to go ahead.`);
        }
        return changeReport(await engine.call('folders.remove', { id }));
      }),
    );
  folder
    .command('locate')
    .description('relink a folder that has moved, keeping its tags')
    .argument('<folder>', 'where it was', absolutePath)
    .argument('<new-place>', 'where it is now', absolutePath)
    .action(
      answer(async (engine, old, path) => {
        await engine.call('folders.locate', { id: (await findWatchedFolder(engine, old)).id, path });
        return indexAndReport(engine, 'classic');
      }),
    );
  folder
    .command('give-up')
    .description('count as deleted the offline photos of other drives that had its path')
    .argument('<folder>', 'a watched folder', absolutePath)
    .action(
      answer(async (engine, path) => {
        const json = await engine.call('folders.giveUpDisplaced', { id: (await findWatchedFolder(engine, path)).id });
        return { json, lines: () => [`Gave up ${counted(json.photos)}`] };
      }),
    );
}

function addProblemCommands(program: Command, { answer }: CommandContext): void {
  const problems = program.command('problems').description('list and retry files that could not be read');
  problems
    .command('list', { isDefault: true })
    .description('list them, with the reasons')
    .action(
      answer(async (engine) => {
        const found = await engine.call('problems.list', {});
        return { json: { problems: found }, lines: () => (found.length > 0 ? failureLines(found) : ['No problems']) };
      }),
    );
  problems
    .command('retry')
    .description('read them again')
    .argument('[files...]', 'only these', many(absolutePath))
    .action(
      answer(async (engine, paths) => {
        await engine.call('problems.retry', { paths: paths?.length ? paths : undefined });
        return indexAndReport(engine, 'classic');
      }),
    );
}

function addModelCommands(program: Command, { answer }: CommandContext): void {
  const models = program.command('model').description('install and remove the learned models');
  const modelArgument = () =>
    new Argument('[model]', 'subject finds the same thing, words finds by description, faces finds people')
      .choices(modelNames)
      .default('subject' as const);
  models
    .command('install')
    .description('download a model; "tessera index" then applies it')
    .addArgument(modelArgument())
    .option('--from <dir>', 'take its files from this folder', absolutePath)
    .action(
      answer(async (engine, model, { from }) => {
        await withProgress(engine, () => engine.call('models.install', { model, from }));
        return statusReport(engine, `The ${model} model is installed. "tessera index" applies it to your photos.`);
      }),
    );
  models
    .command('remove')
    .description('delete a model')
    .addArgument(modelArgument())
    .action(
      answer(async (engine, model) => {
        await engine.call('models.remove', { model });
        return statusReport(engine, `The ${model} model is removed.`);
      }),
    );
  models
    .command('list')
    .description('list the models and their state')
    .action(
      answer(async (engine) => {
        const found = await engine.call('models.list', {});
        const rows = found.map(({ model, title, licence, downloadBytes, state, message }) => [
          model,
          title,
          licence,
          megabytes(downloadBytes),
          message ? `${state}: ${message}` : state,
        ]);
        return { json: { models: found }, lines: () => table(rows) };
      }),
    );
}

export function addIndexCommands(program: Command, context: CommandContext): void {
  program
    .command('index')
    .description('add folders, and bring all folders up to date')
    .argument('[folders...]', 'folders to add', many(absolutePath))
    .addOption(
      new Option('--features <set>', 'classic stops before the models').choices(['classic', 'learned'] as const),
    )
    .action(
      context.answer(async (engine, folders, { features }) => {
        for (const path of folders ?? []) await engine.call('folders.add', { path });
        return indexAndReport(engine, features);
      }),
    );
  program
    .command('status')
    .description('count the photos, and name the problem files')
    .action(context.answer((engine) => statusReport(engine)));
  addFolderCommands(program, context);
  addProblemCommands(program, context);
  addMissingCommands(program, context);
  addModelCommands(program, context);
}
