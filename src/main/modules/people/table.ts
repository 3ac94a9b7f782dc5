// How the user's word on faces passes to another photo, and through a JSON export.
import type { Rect } from '../../../shared/contract/query.ts';
import { type Db, EACH } from '../../library/db.ts';
import type { JsonField, PhotoTable, Table } from '../../library/tables/table.ts';
import { importTag } from '../../library/tags.ts';
import { coverage } from '../../media/faceRegions.ts';
import { copyVector } from './derivedFaces.ts';
import { addFace, facesOf, keptFacesOf, type NewFace, WAS_EDITED } from './faces.ts';
import type { Frame } from './geometry.ts';
import { followMergedTag, makePersonWithTag } from './people.ts';

interface ExportedPerson {
  key: string;
  tag?: string;
  hidden?: boolean;
}

interface ExportedFace extends Frame {
  rect: Rect;
  seconds?: number;
  decidedBy?: 'user' | 'file';
  person?: ExportedPerson;
  isNot?: ExportedPerson[];
  cover?: boolean;
  drawn?: boolean;
  removed?: boolean;
}

/** Gives a photo a face from elsewhere, and returns its id. What the user has decided here stays. */
function adopt(db: Db, face: NewFace): number {
  const same = facesOf(db, face.photoId).find(
    ({ pictureKey, rect }) => pictureKey === face.pictureKey && coverage(rect, face.rect) > 0.5,
  );
  if (!same) return addFace(db, face);
  const takesOver = face.decidedBy && same.decidedBy !== 'user' && !same.rejected.includes(face.personId ?? 0);
  const { personId = null, decidedBy = null, removed = 0 } = takesOver ? face : same;
  const rejected = [...new Set([...same.rejected, ...(face.rejected ?? [])])];
  const mustLeave = !decidedBy && rejected.includes(personId ?? 0);
  db.run(
    `UPDATE faces SET look = iif(person_id IS @personId, look, NULL), person_id = @personId, decided_by = @decidedBy,
       removed = @removed, rejected = @rejected WHERE id = @id`,
    {
      ...{ id: same.id, decidedBy, removed, personId: mustLeave ? null : personId },
      rejected: JSON.stringify(rejected.filter((id) => mustLeave || id !== personId)),
    },
  );
  return same.id;
}

function importPerson(db: Db, { key, tag, hidden }: ExportedPerson): number {
  const tagId = tag && importTag(db, tag);
  const known = db.count('SELECT max(id) FROM people');
  if (!tagId) db.run('INSERT OR IGNORE INTO people (export_key) VALUES (?)', key);
  const id = tagId ? makePersonWithTag(db, tagId) : db.count('SELECT id FROM people WHERE export_key = ?', key);
  if (hidden && id > known) db.run('UPDATE people SET hidden = 1 WHERE id = ?', id);
  return id;
}

const json: JsonField<ExportedFace[] | undefined> = {
  name: 'faces',
  schema(z) {
    const [fraction, flag] = [z.number().min(0).max(1), z.boolean().optional()];
    const person = z.object({ key: z.string(), tag: z.string().optional(), hidden: flag });
    const face = z.object({
      ...{ pictureKey: z.string(), orientation: z.int().min(1).max(8), aspect: z.number().positive() },
      ...{ rect: z.tuple([fraction, fraction, fraction, fraction]), seconds: z.number().optional() },
      ...{ decidedBy: z.enum(['user', 'file']).optional(), person: person.optional() },
      ...{ isNot: z.array(person).optional(), cover: flag, drawn: flag, removed: flag },
    });
    return z.array(face).max(10_000).optional();
  },

  read(db, photoIds) {
    const byPhoto = Map.groupBy(keptFacesOf(db, photoIds), (face) => face.photoId);
    function exportPerson(id: number): ExportedPerson {
      const [{ key, tag, hidden }] = db.all<{ key: string; tag: string | null; hidden: number }>(
        'SELECT export_key AS key, path AS tag, hidden FROM people LEFT JOIN tags ON tags.id = tag_id WHERE people.id = ?',
        id,
      );
      return { key, tag: tag ?? undefined, hidden: hidden === 1 || undefined };
    }
    const people = new Set([...byPhoto.values()].flat().map(({ personId }) => personId));
    const covers = new Set(db.values(`SELECT cover_id FROM people WHERE id IN ${EACH}`, JSON.stringify([...people])));
    return (photoId) =>
      byPhoto.get(photoId)?.map(({ pictureKey, orientation, aspect, rect, ...face }) => ({
        ...{ pictureKey, orientation, aspect, rect },
        seconds: face.seconds ?? undefined,
        decidedBy: face.decidedBy ?? undefined,
        person: face.decidedBy && face.personId ? exportPerson(face.personId) : undefined,
        isNot: face.rejected.length > 0 ? face.rejected.map(exportPerson) : undefined,
        cover: covers.has(face.id) || undefined,
        drawn: face.drawn === 1 || undefined,
        removed: face.removed === 1 || undefined,
      }));
  },

  merge(db, values) {
    const people = new Map<string, number>();
    function idOf(person: ExportedPerson): number {
      const name = `${person.key} ${person.tag}`;
      if (!people.has(name)) people.set(name, importPerson(db, person));
      return people.get(name) as number;
    }
    let hasFaces = false;
    for (const [photoId, faces = []] of values) {
      for (const { person, isNot = [], cover, drawn, removed, ...face } of faces) {
        const personId = person ? idOf(person) : null;
        const rejected = isNot.map(idOf);
        const id = adopt(db, { ...face, photoId, personId, rejected, drawn: drawn ? 1 : 0, removed: removed ? 1 : 0 });
        if (cover) db.run('UPDATE people SET cover_id = ? WHERE id = ? AND cover_id IS NULL', id, personId);
      }
      hasFaces ||= faces.length > 0;
    }
    if (hasFaces) db.bump('people');
  },
};

const faces: PhotoTable = {
  name: 'faces',
  // A name is a tag, which is the mark.
  holds: 'decisions',
  passesToDuplicate: true,
  editedIf: WAS_EDITED,
  // Where a face lies is kept right by matching, which undo must not take back.
  undo: { updates: ['person_id', 'look', 'decided_by', 'rejected', 'removed'] },
  inherit(db, fromId, toId) {
    const kept = keptFacesOf(db, [fromId]);
    for (const face of kept) copyVector(db, face.id, adopt(db, { ...face, photoId: toId, quality: 0 }));
    if (kept.length > 0) db.bump('people');
  },
  json,
};

export const peopleTables: readonly Table[] = [
  { name: 'people', holds: 'records', undo: { onlyUpdates: true }, followMergedTag },
  faces,
  // Undo takes back neither what a file holds, nor what grouping did.
  { name: 'known_regions', holds: 'records', undo: false },
  { name: 'ungrouped_tags', holds: 'records', undo: false },
  {
    name: 'former_names',
    holds: 'records',
    followMergedTag: (db, fromId, toId) =>
      db.run(
        `INSERT OR IGNORE INTO former_names SELECT @toId, key FROM former_names WHERE tag_id = @fromId
         UNION SELECT @toId, key FROM tags WHERE id = @fromId AND key GLOB 'people/*'`,
        { fromId, toId },
      ),
  },
];
