import { type Db, EACH } from './db.ts';

/** Fetches the rows of many photos in one query, and returns a look-up of each photo's own. */
export function byPhoto<Row>(db: Db, select: string, order: string, photoIds: number[]): (photoId: number) => Row[] {
  const rows = db.all<Row & { photoId: number }>(
    `${select} WHERE photo_id IN ${EACH} ORDER BY photo_id, ${order}`,
    JSON.stringify(photoIds),
  );
  const grouped = Map.groupBy(rows, ({ photoId }) => photoId);
  return (id) => grouped.get(id)?.map(({ photoId: _, ...row }) => row as Row) ?? [];
}
