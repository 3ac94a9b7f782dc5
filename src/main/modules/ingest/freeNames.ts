// Finds each shot a name that is free with every extension. Sharing one with a stranger would pair the two, or give the
// photo the stranger's sidecar.

import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { nameKey, numberedName } from '../../../shared/namePattern.ts';
import { resumedNumbers } from '../../../shared/numbering.ts';
import { stemOf, typeOfName } from '../../media/fileNames.ts';
import type { EngineContext } from '../context.ts';
import { dateOfFile } from './dates.ts';
import { filesOf, type SourceFile } from './shots.ts';
import { isCopyOf, type SurveyedShot } from './survey.ts';

export interface Placement {
  /** Without an extension. */
  base: string;
  /** Those that are not there yet. */
  files: SourceFile[];
}

interface Occupant {
  name: string;
  /** Set where this import is yet to write it. */
  shot?: SurveyedShot;
}

/** A folder's files by the names of the shots that they could belong to. */
type Occupants = Map<string, Occupant[]>;

function occupy(occupants: Occupants, occupant: Occupant): void {
  const stem = stemOf(occupant.name);
  for (const key of (typeOfName(stem) ? [stem, stemOf(stem)] : [stem]).map(nameKey))
    occupants.set(key, [...(occupants.get(key) ?? []), occupant]);
}

/** Returns a function that places one shot after another. */
export function shotPlacer(context: EngineContext) {
  const folders = new Map<string, Occupants>();
  const numbersFor = resumedNumbers(2);

  async function occupantsOf(folder: string): Promise<Occupants> {
    let occupants = folders.get(folder);
    if (!occupants) {
      occupants = new Map();
      for (const name of await readdir(folder).catch(() => [])) occupy(occupants, { name });
      folders.set(folder, occupants);
    }
    return occupants;
  }

  /** As when a camera writes its RAWs to one card and its JPEGs to another. */
  async function wasTakenWith(
    { capturedAt }: SurveyedShot,
    folder: string,
    { name, shot }: Occupant,
  ): Promise<boolean> {
    if (!capturedAt) return false;
    return (shot ?? (await dateOfFile(context, join(folder, name)))).capturedAt === capturedAt;
  }

  /** The files to write under this name, or undefined if it is another shot's. */
  async function filesToWrite(shot: SurveyedShot, base: string): Promise<SourceFile[] | undefined> {
    const [folder, stem] = [dirname(base), basename(base)];
    const occupants = await occupantsOf(folder);
    const stems = new Set(shot.photos.map(({ ending }) => nameKey(stemOf(stem + ending))));
    const present = [...stems].flatMap((key) => occupants.get(key) ?? []);
    const holderOf = ({ ending }: SourceFile) => present.find(({ name }) => nameKey(name) === nameKey(stem + ending));

    let isOwn = present.length === 0;
    for (const photo of shot.photos) {
      const holder = holderOf(photo);
      if (!holder) continue;
      if (holder.shot || !(await isCopyOf(context, photo, join(folder, holder.name)))) return undefined;
      isOwn = true;
    }
    const other = present.find(({ name }) => typeOfName(name));
    const files = filesOf(shot.fresh.filter((photo) => !holderOf(photo)));
    // Two sidecars of one name cannot both be kept.
    if (!isOwn && (!other || files.some(holderOf) || !(await wasTakenWith(shot, folder, other)))) return undefined;

    const absent = files.filter((file) => !holderOf(file));
    for (const { ending } of absent) occupy(occupants, { name: stem + ending, shot });
    return absent;
  }

  /** Tries `preferred`, then `wanted`, and then that with a number. */
  return async function place(shot: SurveyedShot, wanted: string, preferred?: string): Promise<Placement> {
    for (const base of preferred ? [preferred, wanted] : [wanted]) {
      const files = await filesToWrite(shot, base);
      if (files) return { base, files };
    }
    for (const numbers = numbersFor(wanted); ; ) {
      const base = numberedName(wanted, numbers.next().value);
      const files = await filesToWrite(shot, base);
      if (files) return { base, files };
    }
  };
}
