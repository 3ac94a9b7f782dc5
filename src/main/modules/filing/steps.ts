// Moves the files of one shot, all or none. A source that was copied is removed only once every file has arrived.
import { accessSync, constants, lstatSync, rmSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import type { FileFailure } from '../../../shared/contract/files.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { temporaryPathIn } from '../../disk/temporaryFiles.ts';
import { syncFolder } from '../../disk/verifiedCopy.ts';
import { pathOf } from '../../library/subpaths.ts';
import { pathOfDirectory } from './directories.ts';
import {
  codeOf,
  copyExactly,
  haveSameBytes,
  isUnchanged,
  renameToFreeName,
  type Stamp,
  stampOf,
  statOf,
} from './files.ts';
import type { Transfer } from './naming/shot.ts';

/** A transfer as the journal holds it. */
export interface Step extends Transfer {
  source: Stamp;
  /** The hidden file that a copy fills. */
  temporary: string;
}

/** A failure after which the files could not all be put back, as when their drive has gone. */
export class LeftHalfDone extends Error {}

export function stepOf(transfer: Transfer): Step {
  const stats = lstatSync(pathOf(transfer.from));
  if (!stats.isFile())
    throw new Error(`“${transfer.from.name}” is a link to a file elsewhere, which Tessera leaves alone.`);
  return { ...transfer, source: stampOf(stats), temporary: temporaryPathIn(pathOfDirectory(transfer.to)) };
}

/** Returns whether the source is still there. */
async function place({ from, to, temporary, keepsSource, isThere }: Step, signal: AbortSignal): Promise<boolean> {
  if (isThere) return true;
  if (!keepsSource) {
    try {
      renameToFreeName(pathOf(from), pathOf(to));
      return false;
    } catch (error) {
      if (codeOf(error) !== 'EXDEV') throw error;
    }
    accessSync(pathOfDirectory(from), constants.W_OK);
  }
  try {
    await copyExactly(pathOf(from), temporary, signal);
    renameToFreeName(temporary, pathOf(to));
    return true;
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Returns the sources that have arrived but could not be removed. On a failure, all is as it was. */
export async function moveFiles(steps: Step[], signal: AbortSignal): Promise<FileFailure[]> {
  const placed: { step: Step; isCopy: boolean }[] = [];
  let spare: Step[];
  try {
    for (const step of steps) placed.push({ step, isCopy: await place(step, signal) });
    spare = placed.flatMap(({ step, isCopy }) => (isCopy && !step.keepsSource ? step : []));
    for (const folder of new Set(spare.map(({ to }) => pathOfDirectory(to)))) await syncFolder(folder);
    if (!spare.every(({ from, source }) => isUnchanged(pathOf(from), source)))
      throw new Error('It changed while it was being copied.');
    if (!spare.every(({ to, source }) => statOf(pathOf(to))?.size === source.bytes))
      throw new Error('Its copy has gone again. Is the drive connected?');
    // Up to here there is a way back.
    if (spare.length > 0) unlinkSync(pathOf(spare[0].from));
  } catch (cause) {
    try {
      for (const { step, isCopy } of placed.toReversed()) {
        if (!isCopy) renameToFreeName(pathOf(step.to), pathOf(step.from));
        else if (!step.isThere && statOf(pathOf(step.from))) unlinkSync(pathOf(step.to));
      }
    } catch {
      throw new LeftHalfDone(reasonFor(cause));
    }
    throw cause;
  }
  return spare.slice(1).flatMap(({ from, to }) => {
    try {
      unlinkSync(pathOf(from));
      return [];
    } catch (error) {
      return {
        path: pathOf(from),
        reason: `It was copied to ${dirname(pathOf(to))}, but not removed. ${reasonFor(error)}`,
      };
    }
  });
}

function hasArrived({ from, to, source }: Step): boolean {
  if (isUnchanged(pathOf(from), source)) return haveSameBytes(pathOf(from), pathOf(to));
  return statOf(pathOf(to)) !== undefined || statOf(pathOf(from)) === undefined;
}

function takeBack({ from, to, source, isThere, keepsSource }: Step): void {
  const [home, away] = [pathOf(from), pathOf(to)];
  const arrival = statOf(away);
  if (isThere || !arrival) return;
  if (statOf(home)) {
    // On a drive without links, an empty file holds the name for an instant.
    if (arrival.size === 0 || haveSameBytes(home, away)) unlinkSync(away);
  } else if (!keepsSource && isUnchanged(away, source) && arrival.dev === statOf(dirname(home))?.dev) {
    renameToFreeName(away, home);
  }
}

/**
 * Finishes a shot that was cut off if all its files have arrived, and otherwise takes it back. Returns whether it has
 * moved. Anything may have happened since, so a file is removed only where another has the same bytes.
 */
export function settleFiles(steps: Step[]): boolean {
  for (const { temporary } of steps) rmSync(temporary, { force: true });
  const hasMoved = steps.every(hasArrived);
  for (const step of steps.toReversed()) {
    if (!hasMoved) takeBack(step);
    else if (!step.keepsSource && isUnchanged(pathOf(step.from), step.source)) unlinkSync(pathOf(step.from));
  }
  return hasMoved;
}
