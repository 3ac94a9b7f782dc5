// Lists a card as shots: the files that share a name, and must stay together under one.

import { createHash } from 'node:crypto';
import { open, readdir, stat } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import type { FileFailure } from '../../../shared/contract/files.ts';
import { isVideoType } from '../../../shared/fileTypes.ts';
import { nameKey } from '../../../shared/namePattern.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { isIgnoredName } from '../../indexing/scanning/ignored.ts';
import { readDirectory, sidecarsOf } from '../../indexing/scanning/readDirectory.ts';
import type { ScannedFile } from '../../library/files.ts';
import { isUnreadSidecarName, stemOf, typeOfName } from '../../media/fileNames.ts';

export interface SourceFile {
  path: string;
  /** What follows the shot's name, as `.CR2` or `.jpg.xmp`. */
  ending: string;
  bytes: number;
}

export interface SourcePhoto extends SourceFile {
  /** Changes with the file. */
  key: string;
  modified: number;
  sidecars: SourceFile[];
}

export interface Shot {
  /** Without an extension. */
  name: string;
  /** Videos too. The first is the one to show. */
  photos: SourcePhoto[];
}

/** As iCloud's tools name a Live Photo's movie. */
const MOVIE_SUFFIX = /_hevc(?=\.mov$)/i;

/** Where Sony's cameras keep a small JPEG of each video. */
const THUMBNAILS_FOLDER = /[/\\]M4ROOT[/\\]THMBNL$/;

function rank({ name }: ScannedFile): number {
  const type = typeOfName(name);
  return isVideoType(type) ? 2 : type === 'raw' ? 1 : 0;
}

/** Two videos are two shots, and `a.jpg` and `A.JPG` cannot lie side by side on every drive. */
const areRivals = (...endings: [string, string]) =>
  nameKey(endings[0]) === nameKey(endings[1]) || endings.every((ending) => isVideoType(typeOfName(`a${ending}`)));

async function otherSidecarsIn(directory: string, names: string[]) {
  const byOwner = new Map<string, { name: string; bytes: number }[]>();
  for (const name of names.filter(isUnreadSidecarName)) {
    const stats = await stat(join(directory, name)).catch(() => undefined);
    const owner = nameKey(stemOf(name));
    if (stats?.isFile()) byOwner.set(owner, [...(byOwner.get(owner) ?? []), { name, bytes: stats.size }]);
  }
  return (photoName: string) => [stemOf(photoName), photoName].flatMap((owner) => byOwner.get(nameKey(owner)) ?? []);
}

async function shotsIn(directory: string, names: string[], files: ScannedFile[]): Promise<Shot[]> {
  const otherSidecarsOf = await otherSidecarsIn(directory, names);
  const shots: Shot[] = [];
  const byName = new Map<string, Shot>();
  for (const file of files.toSorted((a, b) => rank(a) - rank(b))) {
    const stillName = stemOf(file.name.replace(MOVIE_SUFFIX, ''));
    const name = byName.has(nameKey(stillName)) ? stillName : stemOf(file.name);
    const ending = file.name.slice(name.length);
    const path = join(directory, file.name);
    const sidecars = [...sidecarsOf(file), ...otherSidecarsOf(file.name)].map((sidecar) => ({
      path: join(directory, sidecar.name),
      bytes: sidecar.bytes,
      // Takeout clips and numbers its names.
      ending: nameKey(sidecar.name).startsWith(`${nameKey(name)}.`)
        ? sidecar.name.normalize().slice(name.normalize().length)
        : ending + extname(sidecar.name),
    }));
    const identity = JSON.stringify([path, file.bytes, file.modified, file.changed, file.sidecars]);
    const key = createHash('sha256').update(identity).digest('hex').slice(0, 24);

    let shot = byName.get(nameKey(name));
    if (!shot || shot.photos.some((photo) => areRivals(photo.ending, ending))) {
      shot = { name, photos: [] };
      byName.set(nameKey(name), shot);
      shots.push(shot);
    }
    shot.photos.push({ path, ending, bytes: file.bytes, key, modified: file.modified, sidecars });
  }
  return shots;
}

/** Passes over what a scan does, links to folders, and the library's own folder. `others` names the files of no shot. */
export async function listShots(source: string, libraryFolder: string, signal: AbortSignal) {
  const lists: Shot[][] = [];
  const failures: FileFailure[] = [];
  const others: string[] = [];
  const directories = [source];
  for (const directory of directories) {
    if (signal.aborted) break;
    if (directory === libraryFolder || THUMBNAILS_FOLDER.test(directory)) continue;
    try {
      const listing = await readDirectory(directory, { follows: () => true, countsBlocks: false });
      for (const [name, reason] of listing.inaccessible) failures.push({ path: join(directory, name), reason });
      for (const { name, isLink } of listing.directories) if (!isLink) directories.push(join(directory, name));
      const entries = await readdir(directory, { withFileTypes: true });
      const names = entries.filter((entry) => entry.isFile() && !isIgnoredName(entry.name)).map(({ name }) => name);
      const shots = await shotsIn(directory, names, listing.files);
      const taken = new Set(shots.flatMap(({ photos }) => filesOf(photos)).map(({ path }) => basename(path)));
      for (const name of names) if (!taken.has(name) && !listing.inaccessible.has(name)) others.push(name);
      lists.push(shots);
    } catch (error) {
      failures.push({ path: directory, reason: reasonFor(error) });
    }
  }
  return { shots: lists.flat(), others, failures };
}

/** The sidecars first, so that a scan which sees a photo also sees them. Each file once. */
export function filesOf(photos: SourcePhoto[]): SourceFile[] {
  const sidecars = new Map(photos.flatMap((photo) => photo.sidecars).map((file) => [nameKey(file.ending), file]));
  return [...sidecars.values(), ...photos];
}

export async function readRange(path: string, start: number, length: number): Promise<Buffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file
    .read(Buffer.allocUnsafe(length), 0, length, start)
    .finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

export const isPhoto = (file: SourceFile): file is SourcePhoto => 'key' in file;

export const bytesOf = (files: SourceFile[]) => files.reduce((sum, { bytes }) => sum + bytes, 0);

/** Each once, as `CR2`. */
export const extensionsOf = (paths: string[]) =>
  [...new Set(paths.map((path) => extname(path).slice(1).toUpperCase()))].filter(Boolean);
