import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { reasonFor } from '../../../shared/reasons.ts';
import {
  type Directory,
  deleteDirectory,
  listDirectories,
  recordIdentity,
  saveDirectory,
} from '../../library/directories.ts';
import {
  deleteFile,
  filesIn,
  hasFiles,
  type ScannedFile,
  saveAttributes,
  saveScannedFile,
  saveSidecars,
} from '../../library/files.ts';
import { listRoots, type Root } from '../../library/folders.ts';
import { displacePhotos, setOnline } from '../../library/offline.ts';
import { childOf, overlap, parentOf } from '../../library/subpaths.ts';
import { typeOfName } from '../../media/fileNames.ts';
import type { StageSetup } from '../stages/stage.ts';
import { driveOf, stateOfFolder } from './drives.ts';
import { type Presence, presenceOf } from './presence.ts';
import { type DirectoryListing, type ListingRules, readDirectory } from './readDirectory.ts';

export interface ScanSetup extends StageSetup {
  /** One time for all folders of a scan: a copy is a photo found later than its original. */
  foundAt: number;
  /** Called when new files can be read, which need not wait for the end of the scan. */
  onFound(): void;
  /** Called when another drive has taken the folder's path, or a mount point in it, since the scan began. */
  onSwapped(): void;
  /** Throws once Tessera has begun to move files, which outdates what the scan has seen. */
  assertNoMoves(): void;
  signal: AbortSignal;
}

/** A long write would hold up the window's calls. */
const FILES_PER_WRITE = 1000;

const UNREAD = { inode: 0, skipped: 0, linkTargets: '[]', takeoutAlbum: null };

/** One look at one watched folder. What it finds is saved as it goes; what it misses, only by `finish`. */
export class Scan {
  readonly #setup: ScanSetup;
  readonly #root: Root;
  #known = new Map<string, Directory>();
  #children = new Map<string, Directory[]>();
  readonly #newIdentities = new Map<string, string | null>();
  /** Of each drive, when this scan came to it. */
  readonly #identities = new Map<string, string | null>();
  #wasSwapped = false;
  readonly #visited = new Set<string>();
  readonly #missingFiles: number[] = [];
  readonly #missingDirectories: string[] = [];
  /** Real paths that are scanned under another name already. */
  readonly #covered: string[];
  #rules: ListingRules | undefined;

  constructor(setup: ScanSetup, root: Root) {
    this.#setup = setup;
    this.#root = root;
    this.#loadDirectories();
    this.#covered = [setup.libraryPaths.folder, ...listRoots(setup.db).map(({ path }) => path)];
  }

  /** Looks at the whole folder, or only at these directories and at whatever is new below them. */
  async look(only?: Set<string>): Promise<void> {
    const presence = await this.#checkDrive('');
    const online = presence !== 'away';
    if (online !== Boolean(this.#root.online)) this.#write(() => this.#setOnline('', online));
    if (!online) return;
    const { countsBlocks } = await driveOf(this.#root.path);
    this.#rules = { countsBlocks, follows: (target) => this.#follows(target) };
    // Two links can lead to one directory, and only a whole scan meets them in a fixed order.
    const hasMounts = this.#known.values().some(({ drive }) => drive !== 'same');
    const whole = !only || !this.#root.online || hasMounts || !this.#known.has('');
    for (const subpath of whole ? [''] : [...only].map((changed) => this.#nearestKnown(changed)).sort()) {
      const stats = await stat(join(this.#root.path, subpath)).catch((error) =>
        this.#saveProblem(subpath, 'same', error),
      );
      if (stats?.isDirectory()) await this.#visit(subpath, stats, 'same', whole);
    }
  }

  /** Records what has gone, unless the whole drive has. */
  async finish(): Promise<void> {
    const { db, onSwapped } = this.#setup;
    if (this.#wasSwapped) return onSwapped();
    // An empty mount point must never be taken for the drive.
    for (const [subpath, identity] of this.#newIdentities)
      if (hasFiles(db, this.#root.id, subpath)) this.#write(() => recordIdentity(db, this.#root.id, subpath, identity));
    if (this.#missingFiles.length + this.#missingDirectories.length === 0) return;
    const { presence } = await presenceOf(this.#setup, this.#root, '');
    if (presence === 'replaced' || (presence === 'here' && (await this.#isSwapped()))) return onSwapped();
    this.#write(() => {
      if (presence === 'away') return this.#setOnline('', false);
      for (const id of this.#missingFiles) deleteFile(db, id);
      for (const subpath of this.#missingDirectories) deleteDirectory(db, this.#root.id, subpath);
    });
  }

  /** For the watched folder and for mount points. Where another drive has taken the path, all below it is new. */
  async #checkDrive(subpath: string): Promise<Presence> {
    const { db, foundAt } = this.#setup;
    const { presence, identity, isNewIdentity } = await presenceOf(this.#setup, this.#root, subpath);
    if (presence !== 'away') this.#identities.set(subpath, identity);
    if (isNewIdentity) this.#newIdentities.set(subpath, identity);
    if (presence !== 'replaced') return presence;
    this.#write(() => {
      displacePhotos(db, this.#root.id, subpath, foundAt);
      this.#setOnline(subpath, true);
      db.bump('photos');
    });
    this.#loadDirectories();
    return presence;
  }

  /** From then on the scan records nothing, since it would take one drive's files for changes to the other's. */
  async #isSwapped(knownFilesChanged = false): Promise<boolean> {
    for (const [subpath, identity] of this.#identities) {
      this.#wasSwapped ||= (await stateOfFolder(join(this.#root.path, subpath))).identity !== identity;
      // Only its photos tell one card from another, and comparing them is slow.
      if (identity === null && knownFilesChanged)
        this.#wasSwapped ||= (await presenceOf(this.#setup, this.#root, subpath)).presence === 'replaced';
    }
    return this.#wasSwapped;
  }

  #loadDirectories(): void {
    const directories = listDirectories(this.#setup.db, this.#root.id);
    this.#known = new Map(directories.map((directory) => [directory.subpath, directory]));
    this.#children = Map.groupBy(
      directories.filter(({ subpath }) => subpath),
      ({ subpath }) => parentOf(subpath),
    );
  }

  #nearestKnown(subpath: string): string {
    return this.#known.has(subpath) ? subpath : this.#nearestKnown(parentOf(subpath));
  }

  #follows(target: string): boolean {
    const overlaps = (path: string) => overlap(path, target);
    if (this.#covered.some(overlaps)) return false;
    this.#covered.push(target);
    return true;
  }

  /** The folder may have been removed, relinked or taken into another since the scan began. */
  #write(work: () => void): void {
    const { db, signal } = this.#setup;
    signal.throwIfAborted();
    db.write(['files'], () => {
      this.#setup.assertNoMoves();
      if (listRoots(db).some(({ id, path }) => id === this.#root.id && path === this.#root.path)) work();
    });
  }

  #setOnline(subpath: string, online: boolean): void {
    const { db, foundAt } = this.#setup;
    if (!setOnline(db, this.#root.id, subpath, online, foundAt)) return;
    db.bump('photos');
    db.bump('folders');
  }

  #save(directory: Directory): void {
    const before = this.#known.get(directory.subpath);
    if (isDeepStrictEqual(before, directory) && directory.drive !== 'away') return;
    this.#write(() => {
      saveDirectory(this.#setup.db, this.#root.id, directory);
      if (before?.drive === 'away' || directory.drive === 'away')
        this.#setOnline(directory.subpath, directory.drive !== 'away');
    });
  }

  #saveProblem(subpath: string, drive: Directory['drive'], error: unknown): undefined {
    const isGone = ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
    if (!isGone) this.#save({ ...UNREAD, subpath, drive, problem: reasonFor(error) });
  }

  async #visit(subpath: string, stats: Stats, drive: Directory['drive'], deep: boolean): Promise<void> {
    if (this.#wasSwapped || this.#visited.has(subpath)) return;
    this.#visited.add(subpath);
    const path = join(this.#root.path, subpath);
    const known = this.#known.get(subpath);
    const isMountPoint = subpath !== '' && (drive !== 'same' || (known?.drive ?? 'same') !== 'same');
    if (isMountPoint && (await this.#checkDrive(subpath)) === 'away')
      return known && this.#save({ ...known, drive: 'away' });

    let listing: DirectoryListing;
    try {
      listing = await readDirectory(path, this.#rules as ListingRules);
    } catch (error) {
      return this.#saveProblem(subpath, drive, error);
    }
    this.#setup.signal.throwIfAborted();
    const linkTargets = JSON.stringify(listing.linkTargets.sort());
    const takeoutAlbum = listing.takeoutAlbum ? JSON.stringify(listing.takeoutAlbum) : null;
    this.#save({
      subpath,
      inode: stats.ino,
      drive,
      skipped: listing.skipped,
      problem: null,
      linkTargets,
      takeoutAlbum,
    });
    await this.#compareFiles(subpath, listing);

    const present = new Set(
      [...listing.directories.map(({ name }) => name), ...listing.inaccessible.keys()].map((name) =>
        childOf(subpath, name),
      ),
    );
    for (const child of this.#children.get(subpath) ?? []) if (!present.has(child.subpath)) this.#lose(child);
    for (const [name, problem] of listing.inaccessible) {
      if (!typeOfName(name)) this.#save({ ...UNREAD, subpath: childOf(subpath, name), drive: 'same', problem });
    }
    for (const child of listing.directories) {
      const childPath = childOf(subpath, child.name);
      const isNew = this.#known.get(childPath)?.inode !== child.stats.ino;
      if (!(deep || isNew) || join(path, child.name) === this.#setup.libraryPaths.folder) continue;
      await this.#visit(
        childPath,
        child.stats,
        child.isLink || child.stats.dev !== stats.dev ? 'mounted' : 'same',
        true,
      );
    }
  }

  #lose(directory: Directory): void {
    const { subpath } = directory;
    if (directory.drive !== 'same') {
      this.#save({ ...directory, drive: 'away' });
      return;
    }
    this.#missingDirectories.push(subpath);
    for (const { id } of filesIn(this.#setup.db, this.#root.id, subpath)) this.#missingFiles.push(id);
    for (const child of this.#children.get(subpath) ?? []) this.#lose(child);
  }

  async #compareFiles(subpath: string, listing: DirectoryListing): Promise<void> {
    const { db, foundAt, onFound } = this.#setup;
    const unmatched = new Map(filesIn(db, this.#root.id, subpath).map((file) => [file.name, file]));
    const saves: (() => void)[] = [];
    let knownFilesChanged = false;
    const save = (scanned: ScannedFile) =>
      saves.push(() => saveScannedFile(db, this.#root.id, subpath, scanned, foundAt));

    for (const seen of listing.files) {
      const known = unmatched.get(seen.name);
      unmatched.delete(seen.name);
      const isSame = known?.bytes === seen.bytes && known.modified === seen.modified;
      // A photo that the cloud has taken back is still the photo that was read.
      const isUntouched =
        isSame && (seen.obstacle || (known.changed === seen.changed && known.state !== 'online-only'));
      if (!isUntouched) {
        knownFilesChanged ||= known !== undefined && !isSame;
        save(seen);
        continue;
      }
      if (known.sidecars !== seen.sidecars) saves.push(() => saveSidecars(db, known.id, seen.sidecars));
      const inCloud = seen.obstacle !== undefined;
      if (known.born === null || Boolean(known.inCloud) !== inCloud)
        saves.push(() => saveAttributes(db, known.id, seen.born, inCloud));
    }
    for (const [name, problem] of listing.inaccessible) {
      if (unmatched.delete(name) || !typeOfName(name)) continue;
      save({
        name,
        bytes: 0,
        modified: 0,
        changed: 0,
        inode: 0,
        born: 0,
        sidecars: '',
        obstacle: { state: 'unreadable', problem },
      });
    }
    for (const { id } of unmatched.values()) this.#missingFiles.push(id);

    if (saves.length > 0 && (await this.#isSwapped(knownFilesChanged))) return;
    while (saves.length > 0) {
      const batch = saves.splice(0, FILES_PER_WRITE);
      this.#write(() => {
        for (const one of batch) one();
      });
      onFound();
      await new Promise(setImmediate);
    }
  }
}
