// Finds all the files that go with the photos that the user chose.
import type { FileFailure } from '../../../shared/contract/files.ts';
import { type Db, EACH } from '../../library/db.ts';
import { collapsedKinds } from '../../library/stacks.ts';
import { pathOf } from '../../library/subpaths.ts';
import { IS_VIDEO } from '../../library/videos.ts';
import { stemOf, typeOfName } from '../../media/fileNames.ts';
import type { Listings } from './listings.ts';
import { type FileAt, fileKey, named, type Picture, type Shot } from './naming/shot.ts';

interface Photo extends FileAt {
  id: number;
  online: number;
  isVideo: number;
  takenAt: string;
  capturedAt: string | null;
}

interface Pair {
  cover: number;
  member: number;
  kind: 'raw' | 'live';
}

const OFFLINE = 'Its drive is not connected.';

/** The photos, the covers that they are hidden behind, and whatever is hidden behind either. */
function withStacks(ids: number[], hidden: Pair[]): number[] {
  const chosen = new Set(ids);
  const covered = new Set(hidden.flatMap(({ cover, member }) => (chosen.has(cover) ? member : [])));
  for (const { cover, member } of hidden) if (chosen.has(member) && !covered.has(member)) chosen.add(cover);
  for (const { cover, member } of hidden) if (chosen.has(cover)) chosen.add(member);
  return [...chosen];
}

function photosOf(db: Db, ids: number[]): Photo[] {
  return db.all(
    `SELECT photos.id, folder_id AS folderId, folders.path AS root, subpath, name, photos.online, taken_at AS takenAt,
       captured_at AS capturedAt, ${IS_VIDEO} AS isVideo
     FROM json_each(?) AS chosen CROSS JOIN visible_photos AS photos ON photos.id = chosen.value
       CROSS JOIN folders ON folders.id = folder_id`,
    JSON.stringify(ids),
  );
}

/** Joins photos that have a link in common. Groups come in the order of their first photos. */
function grouped(photos: Photo[], linksOf: (photo: Photo) => string[]): Photo[][] {
  const groups = new Map(photos.map((photo) => [photo, [photo]]));
  const firstWith = new Map<string, Photo>();
  for (const photo of photos) {
    for (const link of linksOf(photo)) {
      if (!firstWith.has(link)) firstWith.set(link, photo);
      const [theirs = [], own = []] = [groups.get(firstWith.get(link) as Photo), groups.get(photo)];
      if (theirs === own) continue;
      theirs.push(...own);
      for (const each of own) groups.set(each, theirs);
    }
  }
  return [...new Set(groups.values())];
}

/** A RAW that cannot be read, or a movie that indexing has not reached, is in no stack and still belongs to its photo. */
function unreadMembers(photo: Photo, listings: Listings, kinds: string[]): FileAt[] {
  if (!['jpeg', 'heic'].includes(typeOfName(photo.name) ?? '')) return [];
  const types = ['mov', 'mp4', ...(kinds.includes('raw') ? ['raw'] : [])];
  const names = listings.of(photo).unreadBeside(photo.name);
  return names.filter((name) => types.includes(typeOfName(name) ?? '')).map((name) => named(photo, name));
}

function picturesOf(files: (FileAt & Partial<Photo>)[], listings: Listings): Picture[] {
  const leaving = new Map(files.map((file) => [fileKey(file), file]));
  return Array.from(leaving.values(), (file) => {
    const { folderId, subpath, name } = file;
    const listing = listings.of(file);
    const sidecars = listing.sidecarsOf(name).map((sidecar) => ({
      name: sidecar,
      isShared: listing.readersOf(sidecar).some((reader) => !leaving.has(fileKey(named(file, reader)))),
    }));
    return {
      at: named(file, name),
      photoId: file.id ?? null,
      capturedAt: file.capturedAt ?? null,
      sidecars,
      origin: { folderId, subpath, name, sidecars },
    };
  });
}

/** In the order of `ids`. A shot of which a file cannot be reached is a failure, and stays whole. */
export function gatherShots(db: Db, ids: number[], listings: Listings): { shots: Shot[]; failures: FileFailure[] } {
  const kinds = collapsedKinds(db);
  const pairs = db.all<Pair>(
    `SELECT cover_id AS cover, member_id AS member, kind FROM stack_members WHERE +kind IN ('raw', 'live') AND cover_id IN (
       SELECT cover_id FROM stack_members WHERE member_id IN ${EACH} UNION SELECT value FROM json_each(?))`,
    JSON.stringify(ids),
    JSON.stringify(ids),
  );
  const hidden = pairs.filter(({ kind }) => kinds.includes(kind));
  const [members, hiddenMembers] = [pairs, hidden].map((some) => new Set(some.map(({ member }) => member)));
  const pairsOf = Map.groupBy(pairs, ({ cover }) => cover);
  const linksOf = (photo: Photo) => [
    ...[photo.id, ...(pairsOf.get(photo.id) ?? []).map(({ member }) => member)].map(String),
    ...listings
      .of(photo)
      .sidecarsOf(photo.name)
      .map((name) => fileKey(named(photo, name))),
    ...unreadMembers(photo, listings, kinds).map(fileKey),
  ];
  const leadFirst = (a: Photo, b: Photo) =>
    Number(members.has(a.id)) - Number(members.has(b.id)) || stemOf(a.name).length - stemOf(b.name).length;

  const shots: Shot[] = [];
  const failures: FileFailure[] = [];
  for (const group of grouped(photosOf(db, withStacks(ids, hidden)), linksOf)) {
    const absent = group.find((photo) => !photo.online || !listings.of(photo).has(photo.name));
    if (absent) {
      const reason = absent.online ? 'It cannot be found. Is its drive connected?' : OFFLINE;
      failures.push({ path: pathOf(absent), reason });
      continue;
    }
    group.sort(leadFirst);
    const listed = group.filter(({ id }) => !hiddenMembers.has(id));
    shots.push({
      pictures: picturesOf([...group, ...group.flatMap((photo) => unreadMembers(photo, listings, kinds))], listings),
      photos: listed.length,
      videos: listed.filter(({ isVideo }) => isVideo).length,
      takenAt: group[0].takenAt,
    });
  }
  return { shots, failures };
}
