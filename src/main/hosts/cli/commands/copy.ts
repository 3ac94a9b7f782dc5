import { type Command, Option } from '@commander-js/extra-typings';
import type { Client } from '../../../../shared/contract/index.ts';
import { TesseraError } from '../../../../shared/errors.ts';
import {
  completeOptions,
  describeOptions,
  EXPORT_FORMATS,
  type ExportOptions,
  type ExportPreset,
  isPresetNamed,
} from '../../../../shared/exporting.ts';
import { MAX_EXPORT_SIDE, MIN_EXPORT_SIDE } from '../../../../shared/limits.ts';
import type { CommandContext, Report } from '../context.ts';
import { findPhotos } from '../lookup.ts';
import { failureLines } from '../reports.ts';
import { runTask } from '../tasks.ts';
import { table } from '../terminal.ts';
import { absolutePath, integerFrom, photosArgument } from '../values.ts';

const withExportOptions = <Args extends unknown[]>(command: Command<Args>) =>
  command
    .option('--preset <name>', 'start from these options; see "tessera preset list"')
    .option(
      '--size <pixels>',
      'write JPEGs and MP4s no longer than this',
      integerFrom(MIN_EXPORT_SIDE, MAX_EXPORT_SIDE),
    )
    .addOption(new Option('--format <format>', 'of the photos').choices(EXPORT_FORMATS))
    .option('--quality <1-100>', 'of JPEG, WebP and AVIF (default: 90)', integerFrom(1, 100))
    .option('--pattern <pattern>', 'name the files, as "{date} {n}" (default: "{name}")')
    .option('--zip', 'write one ZIP')
    .option('--no-zip', 'or do not, whatever the preset says')
    .option('--gallery', 'write a web gallery')
    .option('--no-gallery', 'or do not')
    .option('--place', 'say in resized files where they were taken')
    .option('--no-place', 'or do not')
    .option('--people', 'name in resized files the people in them')
    .option('--no-people', 'or do not')
    .option('--sidecars', 'copy originals with their sidecars (default)')
    .option('--no-sidecars', 'or without');

type Flags = Partial<Omit<ExportOptions, 'longSide'>> & { preset?: string; size?: number };

async function optionsOf(engine: Client, { preset: name, size, ...flags }: Flags): Promise<ExportOptions> {
  const asked = { ...flags, longSide: size };
  if (name === undefined) return completeOptions(asked);
  const preset = (await engine.call('exports.choices', {})).presets.find(isPresetNamed(name));
  if (!preset) throw new TesseraError('not-found', `There is no preset named “${name}”. See "tessera preset list".`);
  return completeOptions(asked, preset.options);
}

const presetsReport = (presets: ExportPreset[]): Report => ({
  json: { presets: presets.map(({ name, builtIn = false, options }) => ({ name, builtIn, ...options })) },
  lines: () => table(presets.map(({ name, options }) => [name, describeOptions(options)])),
});

export function addCopyCommands(program: Command, { answer }: CommandContext): void {
  withExportOptions(
    program
      .command('copy')
      .description('export photos to a folder, a ZIP or a web gallery, never overwriting')
      .argument('<folder>', 'where to', absolutePath)
      .addArgument(photosArgument()),
  )
    .option('--name <name>', 'of the ZIP or the gallery (default: "Photos"), or else of a subfolder')
    .option('--oldest-first', 'number them by date, not in the order given')
    .action(
      answer(async (engine, folder, paths, { name, oldestFirst, ...flags }) => {
        const options = await optionsOf(engine, flags);
        const ids = await findPhotos(engine, paths);
        const json = await runTask(engine, 'files.export', { ids, folder, name, oldestFirst, ...options });
        return { json, lines: () => [...json.written, ...failureLines(json.failures)] };
      }),
    );

  const preset = program.command('preset').description('list, save and delete the presets of "copy"');
  preset
    .command('list')
    .description('list them')
    .action(answer(async (engine) => presetsReport((await engine.call('exports.choices', {})).presets)));
  withExportOptions(
    preset.command('save <name>').description('save these options, in place of any of that name'),
  ).action(
    answer(async (engine, name, flags) =>
      presetsReport(await engine.call('exports.savePreset', { name, options: await optionsOf(engine, flags) })),
    ),
  );
  preset
    .command('delete <name>')
    .description('delete one of yours')
    .action(answer(async (engine, name) => presetsReport(await engine.call('exports.deletePreset', { name }))));
}
