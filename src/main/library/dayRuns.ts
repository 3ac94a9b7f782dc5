// The days of a listing that is sorted by date.
import type { SortedPhotos } from '../../shared/contract/browse.ts';
import { type Db, EACH } from './db.ts';

type DayRun = SortedPhotos['days'][number];

/** A date of which only the year or month is known is stored as its first midnight, so only those are looked at. */
function roughDates(db: Db, runs: DayRun[]): Map<number, DayRun['precision']> {
  const midnights = runs.flatMap(({ day }) => (day.endsWith('-01') ? `${day}T00:00:00` : []));
  const sql = `SELECT id, date_precision FROM photos CROSS JOIN photo_metadata ON photo_id = id
    WHERE taken_at IN ${EACH} AND date_precision IN ('year', 'month')`;
  return new Map(db.tuples<[number, DayRun['precision']]>(sql, JSON.stringify(midnights)));
}

function runsOf(days: string, precisionAt?: (index: number) => DayRun['precision']): DayRun[] {
  const runs: DayRun[] = [];
  for (let at = 0; at < days.length; at += 10) {
    const run = runs.at(-1);
    const precision = precisionAt?.(at / 10);
    if (run && run.precision === precision && days.startsWith(run.day, at)) run.count++;
    else runs.push({ day: days.slice(at, at + 10), count: 1, ...(precision && { precision }) });
  }
  return runs;
}

/** `days` has ten characters for each of `ids`. */
export function runsOfDays(db: Db, ids: number[], days: string): DayRun[] {
  const runs = runsOf(days);
  const rough = roughDates(db, runs);
  return rough.size === 0 ? runs : runsOf(days, (index) => rough.get(ids[index]));
}
