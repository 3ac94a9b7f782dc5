import type { Pixels } from '../../compute/pixels.ts';
import { getPicture } from '../../library/listing.ts';
import type { EngineContext } from '../context.ts';
import type { Check } from './algorithm/mosaic/check.ts';
import type { Pattern, RegionMatch } from './algorithm/pattern.ts';
import { SAME_PICTURE } from './tiers.ts';

/** The thumbnail check's mismatch, below which an area is the same picture as the query. */
const MAX_MISMATCH = 0.4;
export const MAX_CHECKS = 96;
const JOBS = 2;

export interface Confirmation {
  region: Pixels;
  pattern: Pattern;
  moves: boolean;
  /** How many matches are checked in one go. */
  round: number;
}

/** A smooth area has too little detail to confirm, but detail that partly agrees still speaks for a match. */
function afterCheck(match: RegionMatch, { rect, mismatch }: Check): RegionMatch {
  if (mismatch < MAX_MISMATCH) return { id: match.id, rect, distance: (SAME_PICTURE * mismatch) / MAX_MISMATCH };
  return { ...match, distance: SAME_PICTURE + (match.distance - SAME_PICTURE) * Math.min(1, mismatch) ** 2 };
}

async function checkAll(context: EngineContext, { region, pattern, moves }: Confirmation, matches: RegionMatch[]) {
  const checks = await context.workers.run('checkMatches', {
    region,
    pattern,
    moves,
    matches: matches.map(({ id, rect }) => {
      const key = getPicture(context.db, id)?.key;
      return { rect, thumbnail: key ? context.pictures.thumbnailOf(key) : '' };
    }),
  });
  return checks.flatMap((check, index) => (check ? [afterCheck(matches[index], check)] : []));
}

/**
 * The best matches as their thumbnails show them to be. The same picture gets an exact rectangle and a distance
 * below `SAME_PICTURE`. Checking goes on down the list for as long as it finds some near the end of a round.
 */
export async function confirm(
  context: EngineContext,
  query: Confirmation,
  ranked: RegionMatch[],
): Promise<RegionMatch[]> {
  const checked: RegionMatch[] = [];
  for (let first = 0; first < Math.min(ranked.length, MAX_CHECKS); first += query.round) {
    const round = ranked.slice(first, first + query.round);
    const shares = Map.groupBy(round, (_, index) => index % JOBS).values();
    checked.push(...(await Promise.all(shares.map((share) => checkAll(context, query, share)))).flat());
    const last = new Set(round.slice(-Math.ceil(query.round / 3)).map(({ id }) => id));
    if (!checked.some(({ id, distance }) => distance < SAME_PICTURE && last.has(id))) break;
  }
  return checked;
}
