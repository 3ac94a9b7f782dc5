import type { Dirent, Stats } from 'node:fs';
import { lstat, readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { batchesOf } from '../../../shared/batches.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import type { ScannedFile } from '../../library/files.ts';
import type { SidecarFile } from '../../library/sidecarStates.ts';
import { isSidecarName, sidecarFinder, typeOfName } from '../../media/fileNames.ts';
import { mayBeAlbumRecord, readTakeoutAlbum, type TakeoutAlbum } from '../../media/metadata/takeoutAlbum.ts';
import { isIgnoredEntry } from './ignored.ts';

export interface DirectoryListing {
  files: ScannedFile[];
  directories: { name: string; stats: Stats; isLink: boolean }[];
  /** Names that could not be looked at. What is known about them stands. */
  inaccessible: Map<string, string>;
  skipped: number;
  /** Of links to photos that were not followed. */
  linkTargets: string[];
  takeoutAlbum?: TakeoutAlbum;
}

export interface ListingRules {
  /** Whether to follow a link to this real path. */
  follows(target: string): boolean;
  countsBlocks: boolean;
}

/** Some file systems keep a tiny file in its inode, without a block. */
const MAX_INLINE_FILE = 4096;
const NOT_UTF8 = 'Its name is not valid UTF-8 text. Rename it, and it will be indexed.';
const ONLINE_ONLY = 'It is kept in the cloud, and reading it would download it. Choose Retry to do that.';
/** Enough to keep libuv's threads busy, few enough that other work gets its turn. */
const MAX_STATS_AT_ONCE = 256;

function toScannedFile(name: string, stats: Stats, sidecars: string, countsBlocks: boolean): ScannedFile {
  const isPlaceholder = countsBlocks && stats.blocks === 0 && stats.size > MAX_INLINE_FILE;
  return {
    name,
    bytes: stats.size,
    modified: stats.mtimeMs,
    changed: stats.ctimeMs,
    inode: stats.ino,
    born: stats.birthtimeMs,
    sidecars,
    obstacle: isPlaceholder ? { state: 'online-only', problem: ONLINE_ONLY } : undefined,
  };
}

export async function readDirectory(path: string, rules: ListingRules): Promise<DirectoryListing> {
  const entries = (await readdir(path, { withFileTypes: true })).filter(({ name }) => !isIgnoredEntry(path, name));
  const listing: DirectoryListing = {
    files: [],
    directories: [],
    inaccessible: new Map(),
    skipped: 0,
    linkTargets: [],
  };
  const fileStats = new Map<string, Stats>();

  async function look(entry: Dirent): Promise<void> {
    const { name } = entry;
    const isWanted = typeOfName(name) !== undefined || isSidecarName(name);
    try {
      // Windows lists every reparse point as a link, OneDrive's plain files and folders among them.
      const isLink = entry.isSymbolicLink() && (await lstat(join(path, name))).isSymbolicLink();
      const target = isLink && (await realpath(join(path, name)));
      if (target && !rules.follows(target)) {
        if (typeOfName(target)) listing.linkTargets.push(target);
        return;
      }
      const stats = entry.isFile() && !isWanted ? undefined : await stat(join(path, name));
      if (stats?.isDirectory()) listing.directories.push({ name, stats, isLink });
      else if (stats?.isFile() && isWanted) fileStats.set(name, stats);
      else listing.skipped++;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (name.includes('\uFFFD')) listing.inaccessible.set(name, NOT_UTF8);
      else if (code !== 'ENOENT' && code !== 'ELOOP') listing.inaccessible.set(name, reasonFor(error));
    }
  }

  // In batches, since `p-map` adds up to a tenth to the processor time of a listing.
  for (const batch of batchesOf(entries, MAX_STATS_AT_ONCE)) await Promise.all(batch.map(look));

  const findSidecars = sidecarFinder([...fileStats.keys()]);
  for (const { name } of entries) {
    const stats = fileStats.get(name);
    if (!stats || isSidecarName(name)) continue;
    const sidecars = findSidecars(name).map((sidecar) => [
      sidecar,
      fileStats.get(sidecar)?.size,
      fileStats.get(sidecar)?.mtimeMs,
    ]);
    listing.files.push(
      toScannedFile(name, stats, sidecars.length > 0 ? JSON.stringify(sidecars) : '', rules.countsBlocks),
    );
  }
  for (const [name, { size }] of fileStats) {
    if (!mayBeAlbumRecord(name, size)) continue;
    const besideSidecars = listing.files.some(({ sidecars }) => sidecars.includes('.json"'));
    listing.takeoutAlbum ??= await readTakeoutAlbum(join(path, name), besideSidecars);
  }
  listing.directories.sort((a, b) => (a.name < b.name ? -1 : 1));
  return listing;
}

export function sidecarsOf(file: Pick<ScannedFile, 'sidecars'>): SidecarFile[] {
  const entries: [string, number, number][] = JSON.parse(file.sidecars || '[]');
  return entries.map(([name, bytes, modified]) => ({ name, bytes, modified }));
}
