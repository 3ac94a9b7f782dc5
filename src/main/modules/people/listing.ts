// People and faces as the window and the command line see them.
import type { Face, Person } from '../../../shared/contract/people.ts';
import { type Db, EACH } from '../../library/db.ts';
import { FACE_COLUMNS, frameOf, rectIn, type StoredFace, selectFaces } from './faces.ts';
import { nameOf } from './people.ts';

interface ListedFace extends StoredFace {
  path: string | null;
  untagged: number;
  shownKey: string;
}

const SHOWN = 'current_faces AS faces CROSS JOIN visible_photos AS photos ON photos.id = faces.photo_id';
/** A RAW and its JPEG show one face, not two. */
const IS_LISTED = "NOT EXISTS (SELECT 1 FROM stack_members WHERE member_id = faces.photo_id AND kind != 'burst')";

/** Rounded outwards, a rectangle could leave the photo. */
const rounded = (fraction: number) => Math.floor(fraction * 1e5) / 1e5;

function listFaces(db: Db, condition: string, param: string | number): Face[] {
  const sql = `SELECT ${FACE_COLUMNS}, path, untagged, photos.picture_key AS shownKey
    FROM ${SHOWN} LEFT JOIN tags ON tags.id = tag_id WHERE ${condition}`;
  return selectFaces<ListedFace>(db, sql, param).flatMap((face): Face | [] => {
    const frame = face.shownKey === face.pictureKey ? face : frameOf(db, face.photoId);
    const rect = frame && rectIn(frame, face);
    if (!rect) return [];
    const [x, y, width, height] = rect.map(rounded);
    const personId = face.untagged ? null : face.personId;
    return {
      id: face.id,
      photoId: face.photoId,
      pictureKey: `${face.shownKey}-${Math.round(x * 1e5)}-${Math.round(y * 1e5)}`,
      rect: [x, y, width, height],
      at: face.seconds,
      frameId: face.seconds === null ? undefined : face.pictureKey,
      personId,
      name: personId === null ? null : nameOf(face.path),
      confirmed: personId !== null && face.decidedBy !== null,
    };
  });
}

/** Of a person's faces in the moments of one video, the first. */
function oncePerVideo(faces: Face[]): Face[] {
  const firsts = new Map<string, number | null>();
  return faces.filter(({ photoId, personId, at }) => {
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

export function listPeople(db: Db, wanted: Wanted): Person[] {
  const [only, having] =
    'id' in wanted ? ['person_id = @id', '1'] : ['person_id AND hidden = @hidden', 'tag_id OR photos >= @minPhotos'];
  // SQLite takes the other columns from the row that has the maximum.
  const rows = db.all<{ id: number; tagId: number | null; hidden: number; photos: number; coverId: number }>(
    `SELECT person_id AS id, tag_id AS tagId, hidden, count(DISTINCT faces.photo_id) AS photos, faces.id AS coverId,
       max(quality + 10 * (decided_by IS NOT NULL) + 100 * (faces.id IS cover_id))
     FROM ${SHOWN} WHERE ${only} AND NOT untagged AND ${IS_LISTED}
     GROUP BY +person_id HAVING ${having} ORDER BY photos DESC, person_id`,
    { ...wanted, hidden: Number('hidden' in wanted && wanted.hidden) },
  );
  const coverIds = rows.map(({ coverId }) => coverId);
  const covers = new Map(facesWithIds(db, coverIds).map((face) => [face.id, face]));
  return rows.flatMap(({ id, tagId, hidden, photos, coverId }) => {
    // The cover's photo may have been cropped since its faces were last looked for.
    const cover = covers.get(coverId) ?? facesOfPeople(db, [id]).at(0);
    return cover ? { id, name: cover.name, tagId, hidden: hidden === 1, photos, cover } : [];
  });
}
