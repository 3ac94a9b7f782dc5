// What the user can say about faces and people. Each runs within an edit, so undo follows from the rows.
import { type Db, EACH } from '../../library/db.ts';
import { childOf, parentOf } from '../../library/subpaths.ts';
import { renameOrMergeTag } from '../../library/tagRenaming.ts';
import { removeTag } from '../../library/tags.ts';
import { coverage } from '../../media/faceRegions.ts';
import { keywordOf } from '../../media/metadata/keywords.ts';
import { FACE_COLUMNS, facesOf, type StoredFace, selectFaces } from './faces.ts';
import { absorb, getPerson, makeTagNamed, personWithTag, type StoredPerson, tagNamed, tagPhotos } from './people.ts';

const idsOf = (faces: StoredFace[]) => JSON.stringify(faces.map(({ id }) => id));

export const facesOfPerson = (db: Db, personId: number): StoredFace[] =>
  selectFaces(db, `SELECT ${FACE_COLUMNS} FROM current_faces AS faces WHERE person_id = ? AND NOT untagged`, personId);

/** Adds the same face in a RAW or a Live Photo's movie, and in the other moments of a video, which are not listed. */
export function withUnlistedTwins(db: Db, faces: StoredFace[]): StoredFace[] {
  const twins = faces.flatMap((face) => {
    const members = 'SELECT member_id FROM stack_members WHERE cover_id = ?';
    const isSamePerson = (other: StoredFace) => face.personId !== null && other.personId === face.personId;
    return [
      ...facesOf(db, face.photoId).filter((other) => other.seconds !== face.seconds && isSamePerson(other)),
      ...db
        .values<number>(members, face.photoId)
        .flatMap((id) => facesOf(db, id))
        .filter((other) => isSamePerson(other) || coverage(face.rect, other.rect) > 0.5),
    ];
  });
  return [...new Map([...twins, ...faces].map((face) => [face.id, face])).values()];
}

/** For faces that have just left their people: takes each one's tag off the photos that no longer show them. */
export function untagIfAbsent(db: Db, faces: StoredFace[]): void {
  for (const { photoId, personId } of faces) {
    const path = db.value<string>(
      `SELECT path FROM people JOIN tags ON tags.id = tag_id WHERE people.id = @personId
         AND NOT EXISTS (SELECT 1 FROM faces WHERE photo_id = @photoId AND +person_id = @personId)`,
      { photoId, personId },
    );
    if (path) removeTag(db, [photoId], path);
  }
}

/** Makes it the user's word that these faces are the person whose they are. Returns for how many that is new. */
export function confirm(db: Db, personId: number, faces = facesOfPerson(db, personId)): number {
  tagPhotos(
    db,
    personId,
    faces.map(({ photoId }) => photoId),
  );
  return db.run(`UPDATE faces SET decided_by = 'user' WHERE id IN ${EACH} AND decided_by IS NOT 'user'`, idsOf(faces));
}

/** Notes that these faces are not that person, and takes those that were theirs away. */
export function reject(db: Db, faces: StoredFace[], personId: number): number {
  const own = faces.filter((face) => face.personId === personId);
  const changed = db.run(
    `UPDATE faces SET rejected = json_insert(rejected, '$[#]', CAST(@personId AS INTEGER))
     WHERE id IN (SELECT value FROM json_each(@ids)) AND @personId NOT IN (SELECT value FROM json_each(rejected))`,
    { personId, ids: idsOf(faces) },
  );
  db.run(
    `UPDATE faces SET person_id = NULL, look = NULL, decided_by = iif(drawn, 'user', NULL) WHERE id IN ${EACH}`,
    idsOf(own),
  );
  untagIfAbsent(db, own);
  // A group that nobody has decided on may dissolve into another, and the answer would be lost with it.
  db.run(
    `UPDATE faces SET decided_by = 'user' WHERE id = (SELECT id FROM faces WHERE person_id = @personId ORDER BY quality DESC)
       AND NOT EXISTS (SELECT 1 FROM faces WHERE person_id = @personId AND decided_by IS NOT NULL)
       AND (SELECT tag_id FROM people WHERE id = @personId) IS NULL`,
    { personId },
  );
  return Math.max(changed, own.length);
}

/** Gives these faces alone to a person. Returns how many were not confirmed as theirs before. */
export function assign(db: Db, faces: StoredFace[], personId: number): number {
  const moving = faces.filter((face) => face.personId !== personId);
  // A file may still give them their former name.
  const named = new Set(db.values<number>('SELECT id FROM people WHERE tag_id'));
  for (const [formerId, group] of Map.groupBy(moving, (face) => face.personId))
    if (formerId && named.has(formerId)) reject(db, group, formerId);
  db.run(
    `UPDATE faces SET person_id = @personId, look = NULL, removed = 0, decided_by = NULL,
       rejected = (SELECT json_group_array(value) FROM json_each(rejected) WHERE value != @personId)
     WHERE id IN (SELECT value FROM json_each(@ids))`,
    { personId, ids: idsOf(moving) },
  );
  const untagged = `SELECT count(*) FROM current_faces WHERE id IN ${EACH} AND untagged`;
  return Math.max(db.count(untagged, idsOf(faces)), confirm(db, personId, faces));
}

export function remove(db: Db, faces: StoredFace[]): number {
  const changed = db.run(
    `UPDATE faces SET removed = 1, person_id = NULL, look = NULL, decided_by = 'user' WHERE id IN ${EACH} AND NOT removed`,
    idsOf(faces),
  );
  untagIfAbsent(db, faces);
  return changed;
}

/** `into` has a name if `person` has. Each keeps their looks. */
export function merge(db: Db, person: StoredPerson, into: StoredPerson): void {
  const faces = [...facesOfPerson(db, person.id), ...(into.tagId ? [] : facesOfPerson(db, into.id))];
  if (person.tagId && into.path) renameOrMergeTag(db, person.tagId, into.path);
  else absorb(db, person.id, into.id);
  confirm(db, into.id, faces);
}

/** Returns the id that the person then has, or nothing if they had that name already. */
export function giveName(db: Db, person: StoredPerson, name: string): number | undefined {
  const namesake = tagNamed(db, name);
  const otherId = namesake && personWithTag(db, namesake.id);
  if (otherId && otherId !== person.id) {
    merge(db, person, getPerson(db, otherId));
    return otherId;
  }
  if (person.tagId && person.path) {
    const path = namesake && !otherId ? namesake.path : childOf(parentOf(person.path), keywordOf(name));
    return renameOrMergeTag(db, person.tagId, path).moved > 0 ? person.id : undefined;
  }
  const faces = facesOfPerson(db, person.id);
  db.run('UPDATE people SET tag_id = ? WHERE id = ?', makeTagNamed(db, name), person.id);
  confirm(db, person.id, faces);
  return person.id;
}
