// Finds the photos of a JSON export in the library, by the rule that scans follow.
import { join } from 'node:path';
import { hasLocationHint, isEditOf } from '../../indexing/identity/edits.ts';
import { type Library, withFingerprint } from '../../indexing/identity/recognise.ts';
import { turnHolds } from '../../indexing/turns.ts';
import { listRoots, rootsAround } from '../../library/folders.ts';
import { type KnownPhoto, type PhotoIdentity, photosSharingAHint } from '../../library/lineage.ts';
import { findPhoto } from '../../library/listing.ts';
import { Matching } from '../../library/matching.ts';
import { childOf, lastNameOf, parentOf } from '../../library/subpaths.ts';
import type { ExportedPhoto, UserData } from './jsonFormat.ts';

/** The export may come from another system. */
const withSlashes = (path: string) => path.replaceAll('\\', '/');
/** Among equal copies, the one whose path ends most alike is the photo. */
const NAMES_COMPARED = [8, 6, 5, 4, 3, 2, 1, 0];

interface Entry {
  photo: ExportedPhoto;
  hash: string;
  path: string;
  /** From the watched folder that held it. */
  inFolder: string | undefined;
  isGone: boolean;
}

type Candidate = Omit<Entry, 'photo'> & { id: number };

function entriesOf(data: UserData): Entry[] {
  const folders = data.folders.map(({ path }) => `${withSlashes(path).replace(/\/$/, '')}/`);
  return data.photos.map((photo) => {
    const path = withSlashes(photo.path);
    const folder = folders.findLast((start) => path.startsWith(start));
    return {
      photo,
      hash: photo.hash,
      path,
      inFolder: folder && path.slice(folder.length),
      isGone: photo.deleted ?? false,
    };
  });
}

function candidatesFor({ db }: Library, entries: Entry[]): Candidate[] {
  const roots = new Map(listRoots(db).map(({ id, path }) => [id, withSlashes(path).replace(/\/$/, '')]));
  // Those on show come first, and then those that left most recently.
  const matches = db.all<Pick<KnownPhoto, 'id' | 'state' | 'hash' | 'folderId' | 'subpath' | 'name'>>(
    `SELECT id, state, hash, folder_id AS folderId, subpath, name FROM photos ORDER BY left_at DESC NULLS FIRST, id`,
  );
  const hashes = new Set(entries.map(({ hash }) => hash));
  return matches.flatMap((match) => {
    if (!hashes.has(match.hash)) return [];
    const [root, isGone] = [roots.get(match.folderId), match.state === 'gone'];
    if (match.state === 'superseded' || (root === undefined && !isGone)) return [];
    const inFolder = childOf(match.subpath, match.name);
    return {
      id: match.id,
      hash: match.hash,
      inFolder,
      path: withSlashes(root === undefined ? inFolder : `${root}/${inFolder}`),
      isGone,
    };
  });
}

function pairByBytes(entries: Entry[], candidates: Candidate[]): Matching<Entry, Candidate> {
  const matching = new Matching(
    entries.toSorted((a, b) => Number(a.isGone) - Number(b.isGone)),
    candidates,
  );
  const by = (hint: (item: Entry | Candidate) => unknown) => {
    const key = (item: Entry | Candidate) => (hint(item) === undefined ? undefined : `${item.hash} ${hint(item)}`);
    matching.by(key, key);
  };
  by(({ path, isGone }) => `${isGone} ${path}`);
  by(({ path }) => path);
  by(({ inFolder }) => inFolder);
  by(({ isGone }) => isGone || undefined);
  // A deleted photo's file may have returned under any name, but a copy that outlived it is another photo.
  const mayBeAnywhere = (item: Entry | Candidate) =>
    !item.isGone || ('photo' in item && item.photo.copyRemains === false);
  for (const count of NAMES_COMPARED)
    by((item) => (mayBeAnywhere(item) ? item.path.split('/').reverse().slice(0, count).join('/') : undefined));
  return matching.by(
    ({ hash }) => hash,
    ({ hash, isGone }) => (isGone ? hash : undefined),
  );
}

/** Where the photo would be in this library. Folder 0 is none. */
function locationOf({ db }: Library, { photo, path, inFolder }: Entry) {
  const moved = inFolder && listRoots(db).find((root) => findPhoto(db, join(root.path, inFolder)));
  const [around] = rootsAround(db, photo.path);
  const [folderId, subpath] = around ? [around.root.id, around.subpath] : moved ? [moved.id, inFolder] : [0, path];
  return { folderId, subpath: parentOf(subpath), name: lastNameOf(subpath) };
}

/** An older export says nothing of a photo's picture. */
const UNKNOWN = {
  type: 'jpeg',
  width: 1,
  height: 1,
  bytes: 0,
  inode: 0,
  born: 0,
  capturedAt: null,
  pixelChecksum: null,
  codedChecksum: null,
} as const;

/** For a photo whose file has been edited since the export. The editor may have turned the picture itself. */
function afterEdit(photo: ExportedPhoto, fingerprints: Parameters<typeof turnHolds>[0]): ExportedPhoto {
  const { turn, ...corrections } = (photo.corrections ?? {}) as Record<string, unknown>;
  return turn === undefined || turnHolds(fingerprints) ? photo : { ...photo, corrections };
}

/** Gives the library's photo for each of the export's that it has, and for each other one what is known of it. */
export function findExported(library: Library, data: UserData) {
  const entries = entriesOf(data);
  const matching = pairByBytes(entries, candidatesFor(library, entries));
  const found = new Map([...matching.pairs].map(([{ photo }, { id }]) => [photo, id]));
  const taken = new Set(found.values());
  const absent = new Map<ExportedPhoto, PhotoIdentity>();
  for (const entry of matching.unpaired.left) {
    const { photo } = entry;
    const evidence = {
      ...UNKNOWN,
      ...photo.file,
      ...locationOf(library, entry),
      hash: photo.hash,
      foundAt: 0,
      damaged: 0,
    };
    const fingerprint = photo.file?.fingerprint;
    const exported = { ...evidence, fingerprint: () => (fingerprint ? Buffer.from(fingerprint, 'base64') : undefined) };
    const others = photo.file && !photo.trashed ? photosSharingAHint(library.db, 'shown', evidence) : [];
    const edit = others.find(
      (other) =>
        !taken.has(other.id) &&
        other.hash !== photo.hash &&
        (!entry.isGone || hasLocationHint(evidence, other)) &&
        isEditOf(exported, withFingerprint(library, other), 'new'),
    );
    if (edit) {
      found.set(afterEdit(photo, [exported.fingerprint, withFingerprint(library, edit).fingerprint]), edit.id);
      taken.add(edit.id);
    } else {
      absent.set(photo, evidence);
    }
  }
  return { found, absent };
}
