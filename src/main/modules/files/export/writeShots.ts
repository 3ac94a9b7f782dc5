// Writes shots to a destination. A file that fails stops nothing, unless no other could be written either.
import { setImmediate as nextTurn } from 'node:timers/promises';
import pMap from 'p-map';
import type { FileFailure } from '../../../../shared/contract/files.ts';
import { toErrorData } from '../../../../shared/errors.ts';
import { nameKey } from '../../../../shared/namePattern.ts';
import { reasonFor } from '../../../../shared/reasons.ts';
import type { RunningTask } from '../../context.ts';
import type { Content, Destination } from './destinations.ts';
import { Stems } from './names.ts';
import type { Output, OutputsOf } from './outputs.ts';
import type { Shot, SourcePhoto } from './shots.ts';

/** Leaves the user's workers room for the viewer and for searches. */
const CONCURRENCY = 2;

export interface Plan {
  shots: Iterable<Shot>;
  /** The photos' and videos' files in all of them. */
  total: number;
  stemOf(shot: Shot): string;
  outputsOf: OutputsOf;
  /** Rejects a photo whose file must not be delivered. */
  check(photo: SourcePhoto): Promise<void>;
  /** Is told the names of a shot's outputs, once they are all written. */
  onWritten?(shot: Shot, names: string[]): void;
}

export interface Outcome {
  /** In the order of the shots. */
  written: string[];
  failures: FileFailure[];
  /** The photos' and videos' files that were written. */
  exported: number;
  isStopped: boolean;
}

/** Stopping never divides a shot. Once `abandon` is aborted, as a full disk does, all that remain fail for that reason. */
export async function writeShots(
  plan: Plan,
  destination: Destination,
  task: RunningTask,
  abandon: AbortController,
): Promise<Outcome> {
  const stems = new Stems();
  /** What each name was given to. A sidecar that two photos share is written once. */
  const given = new Map<string, Content>();
  const written: string[][] = [];
  const failures: FileFailure[] = [];
  let [done, exported] = [0, 0];

  function name(shot: Shot, outputs: Output[]): [name: string, output: Output][] {
    const isFree = (name: string, { content }: Output) =>
      given.has(nameKey(name)) ? given.get(nameKey(name)) === content : !destination.isTaken(name);
    const areFree = (stem: string) => outputs.every((output) => isFree(output.nameFor(stem), output));
    const stem = stems.take(plan.stemOf(shot), shot.files[0].path, areFree);
    return outputs.flatMap((output) => {
      const name = output.nameFor(stem);
      if (given.has(nameKey(name))) return [];
      given.set(nameKey(name), typeof output.content === 'string' ? output.content : '');
      return [[name, output]];
    });
  }

  /** Shots are named in their order, whichever is quicker to look up. */
  async function* namedShots() {
    for (const shot of plan.shots) {
      // Thousands that fail at once, as those of an unplugged drive do, must not hold up other calls.
      await nextTurn();
      if (task.signal.aborted) return;
      yield { shot, named: name(shot, await plan.outputsOf(shot)) };
    }
  }

  async function write({ shot, named }: { shot: Shot; named: [string, Output][] }): Promise<void> {
    const failed = new Set<SourcePhoto>();
    const arrived = new Set<SourcePhoto>();
    const paths: string[] = [];
    written.push(paths);
    for (const [name, { photo, content }] of named) {
      if (failed.has(photo)) continue;
      try {
        abandon.signal.throwIfAborted();
        if (!photo.online) throw new Error('Its drive is not connected.');
        if (!arrived.has(photo)) await plan.check(photo);
        paths.push(await destination.add(name, content));
        arrived.add(photo);
      } catch (error) {
        if (error === task.signal.reason) return;
        if (toErrorData(error).code === 'disk-full') abandon.abort(error);
        failed.add(photo);
        failures.push({ path: typeof content === 'string' ? content : photo.path, reason: reasonFor(error) });
      }
    }
    if (failed.size === 0)
      plan.onWritten?.(
        shot,
        named.map(([name]) => name),
      );
    exported += arrived.size;
    done += shot.files.length;
    task.report(done, plan.total);
  }

  task.report(0, plan.total);
  await pMap(namedShots(), write, { concurrency: CONCURRENCY });
  return { written: written.flat(), failures, exported, isStopped: task.signal.aborted && done < plan.total };
}
