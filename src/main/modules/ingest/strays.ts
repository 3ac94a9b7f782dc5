// Another program may rename a folder while files are copied into it, and their hidden files go along.
// `removeTemporary` follows only a folder whose path stays empty, and the next shot makes that path again.
import { statSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Stays the same when the folder is renamed. Undefined where there is none. */
export function identityOf(folder: string): string | undefined {
  try {
    const { dev, ino } = statSync(folder, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}

const entriesOf = (folder: string) => readdir(folder, { withFileTypes: true }).catch(() => []);

async function removeBelow(folder: string, names: Set<string>): Promise<void> {
  for (const entry of await entriesOf(folder)) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) await removeBelow(path, names);
    else if (names.has(entry.name)) await rm(path).catch(() => {});
  }
}

/** Returns a function that removes the files of these names from a destination, even if that has another name by then. */
export function straysRemover(destination: string): (names: Set<string>) => Promise<void> {
  const [identity, parent] = [identityOf(destination), dirname(destination)];
  return async (names) => {
    if (names.size === 0 || !identity) return;
    const beside = (await entriesOf(parent)).map(({ name }) => join(parent, name));
    const folder = [destination, ...beside].find((path) => identityOf(path) === identity);
    if (folder) await removeBelow(folder, names);
  };
}
