import type { Engine } from '../../src/main/engine/engine.ts';
import { contract } from '../../src/shared/contract/index.ts';
import type { Bench } from '../common/bench.ts';
import { everyCall, type TimedCall } from '../common/everyCall.ts';
import { median, millisecondsOf, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { usedLibrary } from '../common/usedLibrary.ts';

export const about = 'Every listing and edit, on one photo and on all, in a library with marks, places and people';
export const onlyByName = true;

/** A call that takes longer is made only once. */
const REPEATED_BELOW_MS = 500;

/** An edit is undone. A query follows an edit, so that it can use nothing that was counted before. */
async function timeOnce(engine: Engine, [name, input]: TimedCall): Promise<{ ms: number; undo?: number }> {
  if (contract[name].traits.topics) {
    await engine.call('photos.correct', { ids: [1], shift: -1 });
    await engine.call('history.undo', {});
  }
  const before = await engine.call('history.get', {});
  const ms = await millisecondsOf(() => engine.call(name, input));
  if (name === 'files.trash' || (await engine.call('history.get', {})).undo === before.undo) return { ms };
  return { ms, undo: await millisecondsOf(() => engine.call('history.undo', {})) };
}

export async function timeCall(engine: Engine, call: TimedCall): Promise<{ ms: number; undo?: number }> {
  const first = await timeOnce(engine, call);
  if (first.ms > REPEATED_BELOW_MS || !(contract[call[0]].traits.topics || first.undo)) return first;
  const runs = [first, await timeOnce(engine, call), await timeOnce(engine, call)];
  return { ms: median(runs.map(({ ms }) => ms)), undo: first.undo && median(runs.map(({ undo = 0 }) => undo)) };
}

export async function run(bench: Bench): Promise<void> {
  await using source = await indexedLibrary(bench.folder);
  const rows = new Map<string, Record<string, string | number | undefined>>();
  for (const size of bench.sizes) {
    await using library = await usedLibrary(source, size, bench);
    const photos = size.toLocaleString('en');
    for (const call of await everyCall(library)) {
      const Call = [`\`${call[0]}\``, call[2] ?? []].flat().join(', ');
      const { ms, undo } = await timeCall(library.engine, call);
      rows.set(Call, { Call, ...rows.get(Call), [`${photos} photos`]: ms, [`Undo, ${photos}`]: undo });
    }
  }
  printTable('Calls, in milliseconds', [...rows.values()]);
}
