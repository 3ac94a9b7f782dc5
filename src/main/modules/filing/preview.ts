// The names that a renaming would give. It is asked at each pause in typing, so it takes a few directories at a time.
import type { RenamePreview } from '../../../shared/contract/filing.ts';
import type { CheckedInput } from '../../../shared/contract/index.ts';
import { TesseraError } from '../../../shared/errors.ts';
import type { Db } from '../../library/db.ts';
import { type Planned, staysPut } from './naming/plan.ts';
import type { Shot } from './naming/shot.ts';
import { shotsByPart } from './parts.ts';
import { assertPattern, byDate, dateKeyOf, leadOf, planNames, type Renaming } from './wishes.ts';

const idOf = (shot: Shot) => shot.pictures[0].photoId as number;

/** What `{n}` gives for each shot. */
async function numbersOf(
  db: Db,
  ids: number[],
  order: Renaming['order'],
  signal: AbortSignal,
): Promise<Map<number, number>> {
  const keys = new Map<number, ReturnType<typeof dateKeyOf> & { place: number }>();
  for await (const { shots, placeOf } of shotsByPart(db, ids, { signal })) {
    for (const shot of shots) keys.set(idOf(shot), { ...dateKeyOf(shot), place: placeOf(shot) });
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
    for await (const { shots, failures, listings } of shotsByPart(db, ids, { signal })) {
      preview.failures = preview.failures.concat(failures);
      const counted = shots
        .map((shot) => ({ shot, n: numbers.get(idOf(shot)) ?? 0 }))
        .filter(({ shot }) => numbers.delete(idOf(shot)))
        .sort((a, b) => a.n - b.n);
      for (const [index, planned] of (await planNames(counted, preview.total, pattern, listings)).entries()) {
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
