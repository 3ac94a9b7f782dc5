import { BY_HAND } from '../../../shared/albumOrder.ts';
import type { AlbumDestination } from '../../../shared/contract/albums.ts';
import type { Filter, Sort } from '../../../shared/contract/browse.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { albumName, isOrderedByHand } from '../../library/albums.ts';
import type { Db } from '../../library/db.ts';
import { listPhotos, orderOf } from '../../library/listing.ts';
import { withStackMembers } from '../../library/stacks.ts';

type Row = [photoId: number, position: number | null];

/** Where positions would lie closer than this, the whole album is numbered afresh. */
const MIN_GAP = 1e-6;

/** The listed photo that the moved ones will stand before, or none for the end. */
function successorAt(listed: number[], moved: Set<number>, to: AlbumDestination): number | undefined {
  const isMoved = (id: number) => moved.has(id);
  const from =
    typeof to === 'object'
      ? listed.indexOf(to.before)
      : {
          first: 0,
          earlier: Math.max(0, listed.findIndex(isMoved) - 1),
          later: listed.findLastIndex(isMoved) + 2,
          last: listed.length,
        }[to];
  return listed.find((id, index) => index >= from && !isMoved(id));
}

/** Returns the list with the moved items before `successor`, and the index at which they begin. */
function withMoved<Item>(items: Item[], isMoved: (item: Item) => boolean, isSuccessor: (item: Item) => boolean) {
  const rest = items.filter((item) => !isMoved(item));
  const found = rest.findIndex(isSuccessor);
  const start = found < 0 ? rest.length : found;
  const order = rest.slice(0, start).concat(items.filter(isMoved), rest.slice(start));
  return { order, start, end: start + items.length - rest.length };
}

/** The rows whose positions must change for `order` to hold, of which those from `start` up to `end` have moved. */
function newPositions(order: Row[], start: number, end: number): Row[] {
  const room = end - start + 1;
  const low = order[start - 1]?.[1] ?? (order[end]?.[1] ?? 0) - room;
  const gap = ((order[end]?.[1] ?? low + room) - low) / room;
  if (gap < MIN_GAP || order.some(([, position]) => position === null)) return order.map(([id], index) => [id, index]);
  return order.slice(start, end).map(([id], index) => [id, low + gap * (index + 1)]);
}

function rowsOf(db: Db, albumId: number, sort: Sort): Row[] {
  const sql = `SELECT photo_id, position FROM album_photos AS members CROSS JOIN photos ON photos.id = photo_id
    WHERE album_id = @albumId ORDER BY ${orderOf(sort)}`;
  return [...db.tuples<Row>(sql, { albumId })];
}

function savePositions(db: Db, albumId: number, rows: Row[]): void {
  for (const [id, position] of rows)
    db.run('UPDATE album_photos SET position = ? WHERE photo_id = ? AND album_id = ?', position, id, albumId);
}

interface Arrangement {
  id: number;
  ids: number[];
  to: AlbumDestination;
  filter: Filter;
  sort: Sort;
}

/** Photos that are not listed, being filtered out or missing, keep their places. Returns the listed photos that moved. */
export function arrange(db: Db, { id: albumId, ids, to, filter, sort: fallback }: Arrangement): number[] {
  const sort = isOrderedByHand(db, albumId) ? BY_HAND : fallback;
  const listed = listPhotos(db, { ...filter, albumId }, sort).ids;
  const asked = new Set(ids);
  if (typeof to === 'object' && !listed.includes(to.before)) return [];
  const successor = successorAt(listed, asked, to);
  const shown = withMoved(
    listed,
    (id) => asked.has(id),
    (id) => id === successor,
  );
  if (shown.order.every((id, index) => id === listed[index])) return [];

  const movedIds = shown.order.slice(shown.start, shown.end);
  // A stack's member that is listed in its own right stays where it is.
  const moved = new Set(withStackMembers(db, movedIds)).difference(new Set(listed).difference(asked));
  const { order, start, end } = withMoved(
    rowsOf(db, albumId, sort),
    ([id]) => moved.has(id),
    ([id]) => id === successor,
  );
  savePositions(db, albumId, newPositions(order, start, end));
  return movedIds;
}

/** Returns whether the order has changed. */
export function putFirst(db: Db, albumId: number, ids: number[]): boolean {
  const rows = rowsOf(db, albumId, BY_HAND);
  const inAlbum = new Set(rows.map(([id]) => id));
  // A RAW that came later, or was shown apart, may not be in its JPEG's album.
  const first = [...new Set(ids)].flatMap((id) =>
    withStackMembers(db, [id]).filter((file) => file === id || inAlbum.has(file)),
  );
  const order = [...new Set([...first, ...inAlbum])];
  if (order.length > rows.length)
    throw new TesseraError('invalid-input', `Not all of these photos are in ${albumName(db, albumId)}.`);
  if (rows.every(([id, position], index) => position !== null && id === order[index])) return false;
  savePositions(
    db,
    albumId,
    order.map((id, index) => [id, index]),
  );
  return true;
}

export function forgetOrder(db: Db, albumId: number): number {
  return db.run('UPDATE album_photos SET position = NULL WHERE album_id = ? AND position IS NOT NULL', albumId);
}
