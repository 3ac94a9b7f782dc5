import { join } from 'node:path';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { runNode, runTessera } from '../common/commands.ts';
import { median, millisecondsOf, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { REAL_FILES, type UsedLibrary, usedLibrary } from '../common/usedLibrary.ts';

export const about = 'Whole commands, from launch to exit, in a library with marks, places and people';

const BATCH_LINES = 100;
/** A command that takes longer is run only once. */
const REPEATED_BELOW_MS = 1500;

/** Each run has a number and a photo of its own, so that an edit always changes something. */
function commandsOn({ paths, filesFolder, scratch }: UsedLibrary, country: string) {
  const [first, ...others] = paths;
  const half = others.slice(0, 50);
  return {
    '--version': () => ['--version'],
    status: () => ['status'],
    list: () => ['list'],
    'list --text': () => ['list', '--text', '123'],
    'list --tag': () => ['list', '--tag', 'Beach'],
    'list --place': () => ['list', '--place', country],
    info: (photo) => ['info', photo],
    'folder list': () => ['folder', 'list'],
    'tag list': () => ['tag', 'list'],
    'album list': () => ['album', 'list'],
    'people list': () => ['people', 'list'],
    similar: (photo) => ['similar', photo],
    layout: (photo) => ['layout', photo],
    pattern: (photo) => ['pattern', photo, '--quadrants', '00'],
    'pattern --anywhere': (photo) => ['pattern', photo, '--quadrants', '00', '--anywhere'],
    subimage: (photo) => ['subimage', photo],
    colour: () => ['colour', '#2060c0'],
    sketch: () => ['sketch', first],
    'tag suggest': () => ['tag', 'suggest', 'Beach'],
    piles: () => ['piles'],
    'duplicates --kind exact': () => ['duplicates', '--kind', 'exact'],
    rate: (photo) => ['rate', '2', photo],
    'tag add': (photo) => ['tag', 'add', 'Timed', photo],
    edit: (photo) => ['edit', photo, '--caption', 'At the lake'],
    'copy, 50 files': (_, run) => ['copy', join(scratch, `copies ${run}`), ...half],
    'sidecars, 1 file': (_, run) => ['sidecars', half[run]],
    'rename, 1 file': (_, run) => ['rename', 'Timed {n}', half[run]],
    'move, 1 file': (_, run) => ['move', join(filesFolder, 'Timed'), others[50 + run]],
    'backup make': () => ['backup', 'make'],
    export: (_, run) => ['export', join(scratch, `${run}.json`)],
    import: () => ['import', join(scratch, '0.json')],
  } satisfies Record<string, (photo: string, run: number) => string[]>;
}

async function timeCommands(library: UsedLibrary, { seed, queries = 3 }: Bench): Promise<Record<string, number>> {
  const { ids } = await library.engine.call('photos.layout', {});
  const examples = await library.engine.call('photos.details', { ids: sample(ids, queries, seededRandom(seed)) });
  const paths = examples.map(({ path }) => path);
  const [country] = (await library.engine.call('places.list', {})).flatMap((place) => place.country ?? []);
  const tessera = (args: string[], input?: string) => runTessera(library.libraryFolder, args, input);
  async function time(work: (photo: string, run: number) => unknown): Promise<number> {
    const times: number[] = [];
    for (const [run, path] of paths.entries()) {
      times.push(await millisecondsOf(() => work(path, run)));
      if (times[0] > REPEATED_BELOW_MS) break;
    }
    return median(times);
  }

  const times: Record<string, number> = { 'Node alone': await time(() => runNode(['-e', '0'])) };
  for (const [name, argsOf] of Object.entries(commandsOn(library, country)))
    times[name] = await time((photo, run) => tessera(argsOf(photo, run)));
  const lines = Array.from({ length: BATCH_LINES }, (_, line) =>
    JSON.stringify(['similar', paths[line % paths.length]]),
  );
  times[`batch of ${BATCH_LINES} similar`] = await millisecondsOf(() => tessera(['batch'], lines.join('\n')));
  return times;
}

export async function run(bench: Bench): Promise<void> {
  await using source = await indexedLibrary(bench.folder);
  if (source.photos.length < REAL_FILES) throw new Error(`It needs a folder of at least ${REAL_FILES} photos.`);
  const rows = new Map<string, Record<string, string | number>>();
  for (const size of bench.sizes) {
    await using library = await usedLibrary(source, size, bench);
    for (const [Command, ms] of Object.entries(await timeCommands(library, bench)))
      rows.set(Command, { Command, ...rows.get(Command), [`${size.toLocaleString('en')} photos, ms`]: ms });
  }
  printTable('Whole commands with --json, from launch to exit', [...rows.values()]);
}
