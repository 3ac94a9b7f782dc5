// Names an export's files. Those of one shot share their name and its number, so that programs still see one photo.
import { extname } from 'node:path';
import { expandPattern, nameKey, numberedName, portableName } from '../../../../shared/namePattern.ts';
import { firstNumber, resumedNumbers } from '../../../../shared/numbering.ts';
import { stemOf } from '../../../media/fileNames.ts';
import type { Shot } from './shots.ts';

/** What follows the shared name in each of a shot's files, such as `.JPG` and `_HEVC.MOV`. */
export function endingsOf({ files }: Shot): string[] {
  const shared = stemOf(files[0].name);
  const endings: string[] = [];
  for (const { name } of files) {
    const ending = name.toLowerCase().startsWith(shared.toLowerCase()) ? name.slice(shared.length) : extname(name);
    endings.push(endings.map(nameKey).includes(nameKey(ending)) ? `-${name}` : ending);
  }
  return endings;
}

/** A shot's name by the pattern, without a number or an extension. With `isPortable`, every system allows it. */
export function stemFor({ n, files: [cover] }: Shot, pattern: string, total: number, isPortable: boolean): string {
  const stem = expandPattern(pattern, { takenAt: cover.takenAt, name: stemOf(cover.name), n, total });
  return isPortable ? stem.split('/').map(portableName).join('/') : stem;
}

/** Hands out numbered names. Two shots never share one, or `a.xmp` and `a.mov` would seem to belong to the other. */
export class Stems {
  /** The number that each source has got for a name. A RAW and its JPEG are one source, even if they are not paired. */
  readonly #numbers = new Map<string, number>();
  readonly #given = new Set<string>();
  readonly #numbersFor = resumedNumbers();

  /** Gives `wanted` with the first number that `isFree` accepts. */
  take(wanted: string, sourcePath: string, isFree: (stem: string) => boolean): string {
    const key = nameKey(wanted);
    const source = `${key}\0${stemOf(sourcePath)}`;
    const own = this.#numbers.get(source);
    if (own && isFree(numberedName(wanted, own))) return numberedName(wanted, own);

    const isUngiven = (number: number) => !this.#given.has(numberedName(key, number));
    const lowest = this.#numbersFor(key).find(isUngiven);
    const number = firstNumber((each) => isUngiven(each) && isFree(numberedName(wanted, each)), lowest);
    this.#given.add(numberedName(key, number));
    this.#numbers.set(source, number);
    return numberedName(wanted, number);
  }
}
