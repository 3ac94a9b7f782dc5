// Gathers shots a few directories at a time, so that the engine answers other calls meanwhile.
import { setImmediate as turn } from 'node:timers/promises';
import type { FileFailure } from '../../../shared/contract/files.ts';
import type { Db } from '../../library/db.ts';
import { Listings } from './listings.ts';
import type { Shot } from './naming/shot.ts';
import { gatherShots } from './shots.ts';

const PHOTOS_AT_ONCE = 500;

/** A name is taken only within its directory, so each part holds whole directories. */
function partsOf(db: Db, ids: number[]): number[][] {
  const directories = db.values<string>(
    `SELECT json_group_array(photos.id) FROM json_each(?) CROSS JOIN photos ON photos.id = value
     GROUP BY folder_id, subpath`,
    JSON.stringify(ids),
  );
  const parts: number[][] = [];
  for (const directory of directories) {
    const isFull = (parts.at(-1)?.length ?? Infinity) >= PHOTOS_AT_ONCE;
    parts.push([...((!isFull && parts.pop()) || []), ...JSON.parse(directory)]);
  }
  return parts;
}

/** `placeOf` tells where a shot comes in `ids`. Without `kept`, each part's listings are forgotten after it. */
export async function* shotsByPart(db: Db, ids: number[], { signal, kept }: { signal?: AbortSignal; kept?: Listings }) {
  const places = new Map(ids.map((id, index) => [id, index] as const).reverse());
  const placeOfId = (id: number | null) => places.get(id as number) ?? ids.length;
  const placeOf = (shot: Shot) => Math.min(...shot.pictures.map(({ photoId }) => placeOfId(photoId)));
  for (const [index, part] of partsOf(db, ids).entries()) {
    if (index > 0) await turn().then(() => signal?.throwIfAborted());
    const listings = kept ?? new Listings(db);
    part.sort((a, b) => placeOfId(a) - placeOfId(b));
    yield { ...gatherShots(db, part, listings), listings, placeOf };
  }
}

/** In the order of `ids`. */
export async function allShots(db: Db, ids: number[]) {
  const listings = new Listings(db);
  const placed: { shot: Shot; place: number }[] = [];
  const failures: FileFailure[] = [];
  for await (const part of shotsByPart(db, ids, { kept: listings })) {
    for (const shot of part.shots) placed.push({ shot, place: part.placeOf(shot) });
    for (const failure of part.failures) failures.push(failure);
  }
  return { shots: placed.sort((a, b) => a.place - b.place).map(({ shot }) => shot), failures, listings };
}
