import { execFileSync } from 'node:child_process';
import type { Engine } from '../../src/main/engine/engine.ts';
import { describers } from '../../src/main/engine/modules.ts';
import { packageFile } from '../../src/main/hosts/common/installedFiles.ts';
import { counted } from '../../src/shared/plural.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { medianMilliseconds, millisecondsOf, printTable } from '../common/figures.ts';
import { largeLibrary } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about = 'Whole commands, from launch to exit, on the folder and on a large library';

const BATCH_LINES = 100;

const COMMANDS: Record<string, (photo: string) => string[]> = {
  '--version': () => ['--version'],
  status: () => ['status'],
  list: () => ['list'],
  'list --text': () => ['list', '--text', '123'],
  rate: (photo) => ['rate', '0', photo],
  similar: (photo) => ['similar', photo],
  layout: (photo) => ['layout', photo],
  pattern: (photo) => ['pattern', photo, '--quadrants', '00'],
  'pattern --anywhere': (photo) => ['pattern', photo, '--quadrants', '00', '--anywhere'],
  subimage: (photo) => ['subimage', photo],
};

const runNode = (args: string[], input?: string) =>
  execFileSync(process.execPath, args, { input, stdio: 'pipe', maxBuffer: Number.POSITIVE_INFINITY });

async function timeCommands(library: { engine: Engine; libraryFolder: string }, { seed, queries = 5 }: Bench) {
  const { ids } = await library.engine.call('photos.layout', {});
  const examples = await library.engine.call('photos.details', { ids: sample(ids, queries, seededRandom(seed)) });
  const paths = examples.map(({ path }) => path);
  const tessera = (args: string[], input?: string) =>
    runNode([packageFile('bin/tessera.js'), '--library', library.libraryFolder, '--json', ...args], input);

  const times: Record<string, number> = { 'Node alone': await medianMilliseconds(paths, () => runNode(['-e', '0'])) };
  for (const [name, argsOf] of Object.entries(COMMANDS)) {
    times[name] = await medianMilliseconds(paths, (path) => tessera(argsOf(path)));
  }
  const lines = Array.from({ length: BATCH_LINES }, (_, line) =>
    JSON.stringify(['similar', paths[line % paths.length]]),
  );
  times[`batch of ${BATCH_LINES} similar`] = await millisecondsOf(() => tessera(['batch'], lines.join('\n')));
  return [`${counted(ids.length)}, ms`, times] as const;
}

export async function run(bench: Bench): Promise<void> {
  await using source = await indexedLibrary(bench.folder, bench.features);
  const columns = [await timeCommands(source, bench)];

  // A command spends its time loading descriptors, whatever they say, so the real ones are simply repeated.
  const used = describers.filter(
    ({ when }) => when === 'first' || (when === 'subject' && bench.features === 'learned'),
  );
  const kinds = Object.fromEntries(
    used.flatMap(({ kinds }) => kinds).map((kind) => [kind, (bytes: Uint8Array) => bytes]),
  );
  for (const size of bench.sizes) {
    await using large = largeLibrary(source, { size, seed: bench.seed, kinds, thumbnails: true });
    columns.push(await timeCommands(large, bench));
  }

  printTable(
    'Whole commands with --json, from launch to exit',
    Object.keys(columns[0][1]).map((command) => ({
      Command: command,
      ...Object.fromEntries(columns.map(([heading, times]) => [heading, times[command]])),
    })),
  );
}
