// The names that a renaming would give. It is asked at each pause in typing, so it takes a few directories at a time.
import { setImmediate as turn } from 'node:timers/promises';
import type { RenamePreview } from '../../../shared/contract/filing.ts';
import type { CheckedInput } from '../../../shared/contract/index.ts';
import { TesseraError } from '../../../shared/errors.ts';
import type { Db } from '../../library/db.ts';
import { Listings } from './listings.ts';
import { type Planned, staysPut } from './naming/plan.ts';
import type { Shot } from './naming/shot.ts';
import { gatherShots } from './shots.ts';
import { assertPattern, byDate, dateKeyOf, leadOf, planNames, type Renaming } from './wishes.ts';

const PHOTOS_AT_ONCE = 500;

const idOf = (shot: Shot) => shot.pictures[0].photoId as number;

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

async function* shotsByPart(db: Db, ids: number[], signal: AbortSignal) {
  const places = new Map(ids.map((id, index) => [id, index] as const).reverse());
  const placeOf = (id: number | null) => places.get(id as number) ?? ids.length;
  for (const [index, part] of partsOf(db, ids).entries()) {
    if (index > 0) await turn().then(() => signal.throwIfAborted());
    const listings = new Listings(db);
    const gathered = gatherShots(
      db,
      part.sort((a, b) => placeOf(a) - placeOf(b)),
      listings,
    );
    yield { ...gathered, listings, placeOf };
  }
}

/** What `{n}` gives for each shot. */
async function numbersOf(
  db: Db,
  ids: number[],
  order: Renaming['order'],
  signal: AbortSignal,
): Promise<Map<number, number>> {
  const keys = new Map<number, ReturnType<typeof dateKeyOf> & { place: number }>();
  for await (const { shots, placeOf } of shotsByPart(db, ids, signal)) {
    for (const shot of shots) {
      const place = Math.min(...shot.pictures.map(({ photoId }) => placeOf(photoId)));
      keys.set(idOf(shot), { ...dateKeyOf(shot), place });
    }
  }
  const sorted = [...keys].sort(([, a], [, b]) => (order === 'date' && byDate(a, b)) || a.place - b.place);
  return new Map(sorted.map(([id], index) => [id, index + 1]));
}

function rowOf({ shot, number, transfers: [lead, ...along] }: Planned): RenamePreview['rows'][number] {
  return {
    id: idOf(shot),
    from: leadOf(shot).name,
    to: (lead?.to ?? leadOf(shot)).name,
    isNumbered: number > 1,
    along: along.map(({ to }) => to.name),
  };
}

async function previewOf(db: Db, { ids, pattern, order, limit }: CheckedInput<'filing.preview'>, signal: AbortSignal) {
  const empty = (): RenamePreview => ({ rows: [], total: 0, changed: 0, numbered: 0, failures: [] });
  const preview = empty();
  try {
    assertPattern(pattern);
    const numbers = await numbersOf(db, ids, order, signal);
    preview.total = numbers.size;
    for await (const { shots, failures, listings } of shotsByPart(db, ids, signal)) {
      preview.failures = preview.failures.concat(failures);
      const counted = shots
        .map((shot) => ({ shot, n: numbers.get(idOf(shot)) ?? 0 }))
        .filter(({ shot }) => numbers.delete(idOf(shot)))
        .sort((a, b) => a.n - b.n);
      for (const [index, planned] of planNames(counted, preview.total, pattern, listings).entries()) {
        const { n, shot } = counted[index];
        if (n <= limit) preview.rows[n - 1] = rowOf(planned);
        if (planned.transfers.every(staysPut)) continue;
        preview.changed += shot.photos;
        if (planned.number > 1) preview.numbered += shot.photos;
      }
    }
    // A photo may have gone since it was counted.
    return { ...preview, rows: preview.rows.filter(Boolean) };
  } catch (error) {
    if (!(error instanceof TesseraError) || error === signal.reason) throw error;
    return { ...empty(), problem: error.message };
  }
}

/** A long preview gives way to the next, since the user has typed on. */
export function previewer(db: Db) {
  let latest = new AbortController();
  return (input: CheckedInput<'filing.preview'>): Promise<RenamePreview> => {
    latest.abort(new TesseraError('conflict', 'Another preview has begun.'));
    latest = new AbortController();
    return previewOf(db, input, latest.signal);
  };
}
