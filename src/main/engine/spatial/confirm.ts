import type { Pixels } from '../../features/pixels.ts';
import { getPicture } from '../../library/listing.ts';
import { byDistance } from '../../search/nearest.ts';
import type { Located, Selection } from '../../search/spatial/selection.ts';
import type { EngineContext } from '../context.ts';

/** The thumbnail check's mismatch, below which an area is the same picture as the query. */
const WORST_MISMATCH = 0.4;
export const MOST_CHECKS = 96;
const JOBS = 2;

export interface Confirmation {
  region: Pixels;
  selection: Selection;
  moves: boolean;
  /** How many matches are checked in one go. */
  round: number;
}

async function checkAll(context: EngineContext, { region, selection, moves }: Confirmation, matches: Located[]) {
  const checks = await context.workers.run('checkMatches', {
    region,
    selection,
    moves,
    matches: matches.map(({ id, rect }) => {
      const hash = getPicture(context.db, id)?.hash;
      return { rect, thumbnail: hash ? context.pictures.thumbnailOf(hash) : '' };
    }),
  });
  return checks.flatMap((check, index) =>
    check && check.mismatch < WORST_MISMATCH
      ? [{ id: matches[index].id, rect: check.rect, distance: check.mismatch / WORST_MISMATCH }]
      : [],
  );
}

/**
 * Those of the best matches whose thumbnails show the same picture as the query, with exact rectangles and
 * distances from 0 to 1. Checking goes on down the list for as long as it finds some near the end of a round.
 */
export async function confirm(context: EngineContext, query: Confirmation, ranked: Located[]): Promise<Located[]> {
  const confirmed: Located[] = [];
  for (let first = 0; first < Math.min(ranked.length, MOST_CHECKS); first += query.round) {
    const round = ranked.slice(first, first + query.round);
    const shares = Map.groupBy(round, (_, index) => index % JOBS).values();
    confirmed.push(...(await Promise.all(shares.map((share) => checkAll(context, query, share)))).flat());
    const last = round.slice(-Math.ceil(query.round / 3));
    if (!last.some(({ id }) => confirmed.some((match) => match.id === id))) break;
  }
  return confirmed.sort(byDistance);
}
