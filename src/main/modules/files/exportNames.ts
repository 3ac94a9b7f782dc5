import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { PhotoDetails } from '../../../shared/contract/browse.ts';
import { stemOf } from '../../media/fileNames.ts';

/**
 * Names for the files of a stack, the cover's first. If one is taken, all get the same number, right after the name
 * that they share, so that other programs still see them as one photo. `reserved` holds the names given so far.
 */
function freeNamesFor(names: string[], folder: string, reserved: Set<string>): string[] {
  const shared = stemOf(names[0]);
  const numbered = (name: string, number: number) => {
    const { length } = name.toLowerCase().startsWith(shared.toLowerCase()) ? shared : stemOf(name);
    return number === 1 ? name : `${name.slice(0, length)} (${number})${name.slice(length)}`;
  };
  const isFree = (name: string) => !reserved.has(name.toLowerCase()) && !existsSync(join(folder, name));
  for (let number = 1; ; number++) {
    const candidates = names.map((name) => numbered(name, number));
    if (!candidates.every(isFree)) continue;
    for (const name of candidates) reserved.add(name.toLowerCase());
    return candidates;
  }
}

type Exported = Pick<PhotoDetails, 'path' | 'stack'>;

/** Returns a look-up of the name that each of these files gets in the folder. */
export function exportNamer(photos: Exported[], folder: string): (photo: Exported) => string {
  const unnamed = new Set(photos.map(({ path }) => path));
  const names = new Map<string, string>();
  const reserved = new Set<string>();
  return ({ path, stack }) => {
    if (unnamed.has(path)) {
      const paths = [...stack, path].filter((each) => unnamed.delete(each));
      const free = freeNamesFor(
        paths.map((each) => basename(each)),
        folder,
        reserved,
      );
      for (const [index, each] of paths.entries()) names.set(each, free[index]);
    }
    return names.get(path) as string;
  };
}
