import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** A network drive that has gone away can take a minute to say so. */
const PATIENCE_MS = 500;

async function foldersIn(parent: string): Promise<string[]> {
  return (await readdir(parent).catch(() => [])).map((name) => join(parent, name));
}

async function mountPoints(): Promise<string[]> {
  if (process.platform === 'win32') return [...'DEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `${letter}:\\`);
  const user = process.env.USER ?? '';
  const parents =
    process.platform === 'darwin' ? ['/Volumes'] : ['/media', join('/media', user), join('/run/media', user)];
  return [...new Set((await Promise.all(parents.map(foldersIn))).flat())];
}

/** The mounted drives with a camera's `DCIM` folder. */
export async function findCards(): Promise<string[]> {
  const drives = await mountPoints();
  const tooLate = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false).unref());
  const areCards = await Promise.all(
    drives.map((drive) => Promise.race([stat(join(drive, 'DCIM')).catch(() => false), tooLate])),
  );
  return drives.filter((_, index) => areCards[index]);
}
