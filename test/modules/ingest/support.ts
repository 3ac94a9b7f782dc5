import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';

/** The hash of every file below a folder, hidden ones too, by its path from there. */
export function contentsOf(folder: string): Record<string, string> {
  if (!existsSync(folder)) return {};
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  return Object.fromEntries(
    paths
      .filter((path) => statSync(path).isFile())
      .sort()
      .map((path) => [
        relative(folder, path).replaceAll(sep, '/'),
        createHash('sha1').update(readFileSync(path)).digest('hex'),
      ]),
  );
}

export const withoutHidden = (contents: Record<string, string>) =>
  Object.fromEntries(Object.entries(contents).filter(([path]) => !basename(path).startsWith('.')));

export const namesIn = (folder: string) => Object.keys(contentsOf(folder));
