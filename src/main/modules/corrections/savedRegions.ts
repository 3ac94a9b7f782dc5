// A saved search names a part of its example by where that lies, so the part has to turn with the photo.
import type { Rect, Region } from '../../../shared/contract/query.ts';
import { cellRect } from '../../../shared/regions.ts';
import type { Db } from '../../library/db.ts';
import { IS_EXAMPLE } from '../../library/searches.ts';
import { uprightRect } from '../../media/faceRegions.ts';
import { changeBetween } from '../../media/orientation.ts';

/** Any part of a search that says where in a photo to look. */
interface Part {
  photoId?: number;
  source?: { photoId?: number };
  rect?: Rect;
  region?: Region;
}

/** Rounding must not push a side below 0. */
const turnRect = (rect: Rect, turn: number) =>
  uprightRect(rect, turn).map((side) => Math.max(0, Number(side.toFixed(9)))) as Rect;

function turnQuadrant(name: string, turn: number): string {
  const children = [...name.slice(1)].map((child) => {
    const [x, y] = turnRect(cellRect(Number(child), 2), turn);
    return 2 * x + 4 * y;
  });
  return `0${children.join('')}`;
}

function turnRegion(region: Region, turn: number): Region {
  if ('rect' in region) return { rect: turnRect(region.rect, turn) };
  const weights = Object.entries(region.quadrants).map(([name, weight]) => [turnQuadrant(name, turn), weight]);
  return { quadrants: Object.fromEntries(weights) };
}

function orientationsOfExamples(db: Db): Map<number, number> {
  const sql = `SELECT id, shown FROM photos CROSS JOIN photo_orientations ON photo_id = id WHERE ${IS_EXAMPLE}`;
  return new Map(db.tuples<[number, number]>(sql));
}

/** Runs `work`, and turns the saved regions of each photo that it turns. */
export function withSavedRegionsFollowing<Result>(db: Db, work: () => Result): Result {
  const before = orientationsOfExamples(db);
  const result = work();
  const after = orientationsOfExamples(db);

  function follow(_: string, part: Part | null): Part | null {
    const id = part?.photoId ?? part?.source?.photoId ?? 0;
    const turn = changeBetween(before.get(id) ?? 1, after.get(id) ?? 1);
    if (!part || turn === 1) return part;
    const { rect, region } = part;
    return {
      ...part,
      ...(rect && { rect: turnRect(rect, turn) }),
      ...(region && { region: turnRegion(region, turn) }),
    };
  }

  for (const { id, search } of db.all<{ id: number; search: string }>('SELECT id, search FROM searches')) {
    const turned = JSON.stringify(JSON.parse(search, follow));
    if (turned !== search) db.run('UPDATE searches SET search = ? WHERE id = ?', turned, id);
  }
  return result;
}
