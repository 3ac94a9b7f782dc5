// The few things that are done to single files. None overwrites, and none changes contents.
import { closeSync, lstatSync, openSync, readSync, rmSync, type Stats, unlinkSync } from 'node:fs';
import { chmod, stat } from 'node:fs/promises';
import { giveName } from '../../disk/newFile.ts';
import { fillVerified } from '../../disk/verifiedCopy.ts';
import { copyAttributes } from './attributes/copy.ts';

/** Tells whether a file has changed since. */
export interface Stamp {
  bytes: number;
  modified: number;
  changed: number;
}

const COMPARED_AT_ONCE = 1 << 20;
/** FAT keeps times in steps of two seconds. */
const MAX_ROUNDING_MS = 2000;

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code;
export const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });
export const stampOf = ({ size, mtimeMs, ctimeMs }: Stats): Stamp => ({
  bytes: size,
  modified: mtimeMs,
  changed: ctimeMs,
});

export function isUnchanged(path: string, { bytes, modified }: Stamp): boolean {
  const stats = statOf(path);
  return stats?.size === bytes && stats.mtimeMs === modified;
}

/** Whether a file has the size and time that a copy of the stamped one would have. */
export const fitsCopyOf = ({ size, mtimeMs }: Stats, { bytes, modified }: Stamp) =>
  size === bytes && Math.abs(mtimeMs - modified) <= MAX_ROUNDING_MS;

/** Fails with EEXIST where the name is taken, and with EXDEV across drives. */
export function renameToFreeName(from: string, to: string): void {
  giveName(from, to);
  try {
    unlinkSync(from);
  } catch (error) {
    // Without links, it has been renamed. A share may also remove it and still report a failure.
    if (codeOf(error) === 'ENOENT' || !statOf(from)) return;
    rmSync(to);
    throw error;
  }
}

/** Keeps the times, the extended attributes and, where the drive has any, the permissions. */
export async function copyExactly(from: string, to: string, signal: AbortSignal): Promise<void> {
  await fillVerified(from, to, {
    signal,
    async finish(copy) {
      if (await copyAttributes(from, to)) await copy.sync();
    },
  });
  await chmod(to, (await stat(from)).mode).catch(() => {});
}

export function haveSameBytes(one: string, other: string): boolean {
  const [first, second] = [statOf(one), statOf(other)];
  if (!first?.isFile() || !second?.isFile() || first.size !== second.size) return false;
  const files: number[] = [];
  try {
    for (const path of [one, other]) files.push(openSync(path, 'r'));
    const buffers = files.map(() => Buffer.allocUnsafe(Math.min(first.size, COMPARED_AT_ONCE)));
    for (let at = 0; at < first.size; ) {
      const [a, b] = buffers.map((buffer, index) =>
        buffer.subarray(0, readSync(files[index], buffer, { position: at })),
      );
      if (a.length === 0 || !a.equals(b)) return false;
      at += a.length;
    }
    return true;
  } finally {
    for (const file of files) closeSync(file);
  }
}
