// People and faces as the window and the command line see them.
import type { Face, Person } from '../../../shared/contract/people.ts';
import type { Rect } from '../../../shared/contract/query.ts';
import type { Scope } from '../../compute/scope.ts';
import { type Db, EACH } from '../../library/db.ts';
import { frameOf, photoIdOf, rectIn } from './faces.ts';
import type { Frame } from './geometry.ts';
import { nameOf } from './people.ts';

interface Row extends Frame {
  id: number;
  seconds: number | null;
  x: number;
  y: number;
  width: number;
  height: number;
  personId: number | null;
  isDecided: number;
  path: string | null;
  /** Null where the photo still shows the picture that the face was found in. */
  shownKey: string | null;
}

const SHOWN = 'current_faces AS faces CROSS JOIN visible_photos AS photos ON photos.id = faces.photo_id';
/** A RAW and its JPEG show one face, not two. */
const IS_LISTED = 'NOT EXISTS (SELECT 1 FROM stack_members WHERE member_id = faces.photo_id)';

/** Rounded outwards, a rectangle could leave the photo. */
const rounded = (fraction: number) => Math.floor(fraction * 1e5) / 1e5;

const COLUMNS = `faces.id, faces.picture_key AS pictureKey, faces.orientation, faces.aspect, faces.seconds,
  x, y, faces.width, faces.height, iif(untagged, NULL, person_id) AS personId, decided_by NOT NULL AS isDecided, path,
  nullif(photos.picture_key, faces.picture_key) AS shownKey`;

function listFaces(db: Db, condition: string, param: string | number): Face[] {
  const sql = `SELECT ${COLUMNS} FROM ${SHOWN} LEFT JOIN tags ON tags.id = tag_id WHERE ${condition}`;
  return db.all<Row>(sql, param).flatMap((face): Face | [] => {
    const { id, personId, seconds } = face;
    const photoId = photoIdOf(id);
    let rect: Rect | undefined = [face.x, face.y, face.width, face.height];
    if (face.shownKey) {
      const frame = frameOf(db, photoId);
      rect = frame && rectIn(frame, { ...face, rect });
    }
    if (!rect) return [];
    const [x, y, width, height] = rect.map(rounded);
    return {
      id,
      photoId,
      pictureKey: `${face.shownKey ?? face.pictureKey}-${Math.round(x * 1e5)}-${Math.round(y * 1e5)}`,
      rect: [x, y, width, height],
      at: seconds,
      frameId: seconds === null ? undefined : face.pictureKey,
      personId,
      name: personId === null ? null : nameOf(face.path),
      confirmed: personId !== null && face.isDecided === 1,
    };
  });
}

/** Of a person's faces in the moments of one video, the first. */
function oncePerVideo(faces: Face[]): Face[] {
  const videos = new Set(faces.flatMap(({ photoId, at }) => (at === null ? [] : photoId)));
  const firsts = new Map<string, number | null>();
  return faces.filter(({ photoId, personId, at }) => {
    if (!videos.has(photoId)) return true;
    const key = `${photoId} ${personId}`;
    if (!firsts.has(key)) firsts.set(key, at);
    return personId === null || firsts.get(key) === at;
  });
}

export const facesInPhoto = (db: Db, photoId: number): Face[] =>
  oncePerVideo(listFaces(db, 'faces.photo_id = ? ORDER BY faces.seconds, x', photoId));

export const facesWithIds = (db: Db, ids: number[]): Face[] =>
  listFaces(db, `faces.id IN ${EACH}`, JSON.stringify(ids));

/** Leaves out those that are behind another file of their shot. */
export const listedFacesWithIds = (db: Db, ids: number[]): Face[] =>
  listFaces(db, `faces.id IN ${EACH} AND ${IS_LISTED}`, JSON.stringify(ids));

export function facesOfPeople(db: Db, ids: number[]): Face[] {
  const condition = `person_id IN ${EACH} AND NOT untagged AND ${IS_LISTED} ORDER BY taken_at DESC, photos.id, quality DESC`;
  return oncePerVideo(listFaces(db, condition, JSON.stringify(ids)));
}

type Wanted = { id: number } | { hidden: boolean; minPhotos: number };

interface Tally {
  id: number;
  photos: number;
  lastPhoto: number;
  coverId: number;
  merit: number;
}

/** Counted here, since SQLite would first sort all faces by person. */
function tally(db: Db, listed: Scope, only: string, params: Record<string, unknown>): Tally[] {
  const [people, faces, merits]: number[][] = JSON.parse(
    db.value(
      `SELECT json_array(json_group_array(person_id), json_group_array(id),
         json_group_array(CAST(1e13 * (quality + 10 * (decided_by IS NOT NULL) + 100 * (id IS cover_id)) AS INTEGER)))
       FROM (SELECT * FROM current_faces AS faces WHERE ${only} AND NOT untagged AND ${IS_LISTED} ORDER BY photo_id, id)`,
      params,
    ) as string,
  );
  const tallies = new Map<number, Tally>();
  for (const [at, id] of people.entries()) {
    const photoId = photoIdOf(faces[at]);
    if (!listed.allowed[photoId]) continue;
    if (!tallies.has(id)) tallies.set(id, { id, photos: 0, lastPhoto: 0, coverId: faces[at], merit: merits[at] });
    const person = tallies.get(id) as Tally;
    if (person.lastPhoto !== photoId) person.photos++;
    person.lastPhoto = photoId;
    if (merits[at] > person.merit) Object.assign(person, { coverId: faces[at], merit: merits[at] });
  }
  return [...tallies.values()];
}

/** SQL about a row of `current_faces`. Where few people can be wanted, only their faces are read. */
function candidatesFor(wanted: Wanted, listed: Scope): string {
  if ('id' in wanted) return 'person_id = @id';
  if (wanted.hidden) return 'person_id IN (SELECT id FROM people WHERE hidden)';
  if (wanted.minPhotos > listed.count) return 'person_id IN (SELECT id FROM people WHERE tag_id AND NOT hidden)';
  return 'person_id AND NOT hidden';
}

/** `listed` is the scope of no filter. */
export function listPeople(db: Db, listed: Scope, wanted: Wanted): Person[] {
  const kept = db.all<{ id: number; tagId: number | null; hidden: number }>(
    'SELECT id, tag_id AS tagId, hidden FROM people WHERE tag_id OR hidden',
  );
  const keptById = new Map(kept.map((person) => [person.id, person]));
  const minPhotos = 'id' in wanted ? 1 : wanted.minPhotos;
  const rows = tally(db, listed, candidatesFor(wanted, listed), wanted)
    .filter(({ id, photos }) => photos >= minPhotos || keptById.get(id)?.tagId)
    .sort((a, b) => b.photos - a.photos || a.id - b.id);
  const coverIds = rows.map(({ coverId }) => coverId);
  const covers = new Map(facesWithIds(db, coverIds).map((face) => [face.id, face]));
  return rows.flatMap(({ id, photos, coverId }) => {
    const { tagId = null, hidden = 0 } = keptById.get(id) ?? {};
    // The cover's photo may have been cropped since its faces were last looked for.
    const cover = covers.get(coverId) ?? facesOfPeople(db, [id]).at(0);
    return cover ? { id, name: cover.name, tagId, hidden: hidden === 1, photos, cover } : [];
  });
}
