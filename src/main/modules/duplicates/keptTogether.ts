// The user's decisions that some photos, though alike, are all to be kept.
import { byPhoto } from '../../library/byPhoto.ts';
import { type Db, EACH } from '../../library/db.ts';
import type { JsonField, PhotoTable } from '../../library/tables/table.ts';

/** Returns how many photos the decision covers; none if an earlier one already covers them all. */
export function keepTogether(db: Db, photoIds: number[]): number {
  const distinct = [...new Set(photoIds)];
  const json = JSON.stringify(distinct);
  const covering = `SELECT 1 FROM kept_together WHERE photo_id IN ${EACH} GROUP BY decision HAVING count(*) = ?`;
  if (distinct.length < 2 || db.value(covering, json, distinct.length)) return 0;
  const decision = db.count('SELECT max(decision) FROM kept_together') + 1;
  return db.run(`INSERT INTO kept_together SELECT id, ? FROM photos WHERE id IN ${EACH}`, decision, json);
}

/** For each photo that is part of any, its decisions. Two photos that share one are not duplicates. */
export function decisionsByPhoto(db: Db): Map<number, number[]> {
  const rows = db.tuples<[number, string]>(
    'SELECT photo_id, json_group_array(decision) FROM kept_together GROUP BY photo_id',
  );
  return new Map(Array.from(rows, ([id, decisions]) => [id, JSON.parse(decisions)]));
}

export const keptTogetherTable: PhotoTable = {
  name: 'kept_together',
  holds: 'decisions',
  // Photos that share a number were kept together. The numbers mean something only within one export.
  json: {
    name: 'keptTogether',
    schema: (z) => z.array(z.int()),
    read(db, ids) {
      const rows = byPhoto<{ decision: number }>(
        db,
        'SELECT photo_id AS photoId, decision FROM kept_together',
        'decision',
        ids,
      );
      return (id) => rows(id).map(({ decision }) => decision);
    },
    merge(db, values) {
      const members = values.flatMap(([id, decisions]) => decisions.map((decision) => ({ decision, id })));
      for (const group of Map.groupBy(members, ({ decision }) => decision).values())
        keepTogether(
          db,
          group.map(({ id }) => id),
        );
    },
  } satisfies JsonField<number[]>,
};
