import { nameKey } from '../../../../shared/namePattern.ts';
import { typeOfName } from '../../../media/fileNames.ts';
import { type Directory, directoryKey, type FileAt, type Transfer, type Wish } from './shot.ts';
import { stemKeyOf, subjectOf } from './sidecarNames.ts';

export interface Entry {
  name: string;
  capturedAt?: string | null;
}

/** A sidecar such as `a.jpg.xmp` keeps the name `a.jpg` taken, or the next photo of that name would get its marks. */
function claimOf(name: string): string {
  const subject = subjectOf(name);
  return nameKey(subject && typeOfName(subject) ? subject : name);
}

/** A RAW and `a.xmp` attach themselves to any picture named `a`. */
function attaches(name: string): boolean {
  const subject = subjectOf(name);
  return subject === undefined ? typeOfName(name) === 'raw' : !typeOfName(subject);
}

/** The names in some directories, compared as macOS and Windows do. */
export class TakenNames {
  readonly #list: (directory: Directory) => Entry[];
  readonly #directories = new Map<string, Map<string, Entry[]>>();

  constructor(list: (directory: Directory) => Entry[]) {
    this.#list = list;
  }

  add(file: FileAt, capturedAt?: string | null): void {
    this.#stemsIn(file).set(stemKeyOf(file.name), [...this.#namesakesOf(file), { name: file.name, capturedAt }]);
  }

  remove(file: FileAt): void {
    const others = this.#namesakesOf(file).filter(({ name }) => name !== file.name);
    this.#stemsIn(file).set(stemKeyOf(file.name), others);
  }

  /** Whether the files would neither take a name, nor become one photo with a stranger. */
  areFree(transfers: Transfer[], { shot, isReturn }: Wish): boolean {
    const [{ capturedAt }] = shot.pictures;
    return transfers.every(({ from, to, isThere }) => {
      const namesakes = this.#namesakesOf(to);
      if (isThere || namesakes.length === 0) return true;
      if (isReturn) return !namesakes.some(({ name }) => nameKey(name) === nameKey(to.name));
      // A JPEG may join its own RAW.
      const isReunion = from.name === to.name && capturedAt && namesakes.some((each) => each.capturedAt === capturedAt);
      const mixesWith = (name: string) => attaches(name) || (attaches(to.name) && typeOfName(name) !== undefined);
      return !namesakes.some(({ name }) => claimOf(name) === claimOf(to.name) || (!isReunion && mixesWith(name)));
    });
  }

  #namesakesOf(file: FileAt): Entry[] {
    return this.#stemsIn(file).get(stemKeyOf(file.name)) ?? [];
  }

  #stemsIn(directory: Directory): Map<string, Entry[]> {
    const key = directoryKey(directory);
    const stems = this.#directories.get(key) ?? Map.groupBy(this.#list(directory), ({ name }) => stemKeyOf(name));
    this.#directories.set(key, stems);
    return stems;
  }
}
