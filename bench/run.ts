// The entry of `npm run bench` and `npm run quality`.
import { readdirSync, statSync } from 'node:fs';
import { register } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { featureSets } from '../src/shared/contract/query.ts';
import { toErrorData } from '../src/shared/errors.ts';
import type { Bench } from './common/bench.ts';

interface Benchmark {
  about: string;
  /** Set where it needs a special folder or a long time, so that it runs only when named. */
  onlyByName?: boolean;
  run(bench: Bench): Promise<void>;
}

// Node 22 cannot parse the benchmarks' `await using`. Its `registerHooks` would break CommonJS packages.
if (!('AsyncDisposableStack' in globalThis)) register('./common/lowerSyntax.ts', import.meta.url);

const [group, ...args] = process.argv.slice(2);
const benchmarks = new Map<string, Benchmark>();
for (const file of readdirSync(join(import.meta.dirname, group)).filter((name) => name.endsWith('.ts'))) {
  benchmarks.set(basename(file, '.ts'), await import(`./${group}/${file}`));
}

const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? '.', path);
const numbers = (text: string) => text.split(',').map(Number);
const listing = [...benchmarks].map(
  ([name, { about, onlyByName }]) => `  ${name.padEnd(14)}${about}${onlyByName ? ' (only by name)' : ''}`,
);

const program = new Command(`npm run ${group === 'speed' ? 'bench' : 'quality'} --`)
  .argument('<folder>', 'photos, labelled by the folders that they are in')
  .argument('[names...]', 'the benchmarks to run; by default, all')
  .option('--seed <number>', 'picks the queries', Number, 1)
  .option('--queries <number>', 'how many queries to make', Number)
  .option('--sizes <numbers>', 'of the large libraries, as 100000,1000000', numbers, [100_000])
  .option('--originals <folder>', 'full-size JPEGs and HEICs, for timing the viewer', fromCaller)
  .addOption(new Option('--features <set>', '`learned` downloads the model if need be').choices(featureSets))
  .addHelpText('after', `\nBenchmarks:\n${listing.join('\n')}`)
  .showHelpAfterError()
  .parse(args, { from: 'user' });

const [folderName, ...names] = program.args;
const folder = fromCaller(folderName);
if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) program.error(`${folder} is not a folder.`);
for (const name of names) if (!benchmarks.has(name)) program.error(`There is no benchmark named ${name}.`);

for (const [name, { onlyByName, run }] of benchmarks) {
  if (names.length > 0 ? !names.includes(name) : onlyByName) continue;
  try {
    await run({ folder, ...program.opts<Omit<Bench, 'folder'>>() });
  } catch (error) {
    console.error(`${name} failed: ${toErrorData(error).message}`);
    process.exitCode = 1;
  }
}
