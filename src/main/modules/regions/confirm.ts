import type { Pixels } from '../../compute/pixels.ts';
import { getPicture } from '../../library/listing.ts';
import type { EngineContext } from '../context.ts';
import type { Check } from './algorithm/mosaic/check.ts';
import type { Pattern, RegionMatch } from './algorithm/pattern.ts';
import { SAME_PICTURE } from './tiers.ts';

/** The thumbnail check's mismatch, below which an area is the same picture as the query. */
const MAX_MISMATCH = 0.4;
/** A small crop is tried in far more places, some of which agree by chance. */
const MAX_SMALL_CROP_MISMATCH = 0.3;
/** One edge agrees by chance far more easily than many do. So the limit is also this, plus the check's `detail`. */
const MAX_BARE_MISMATCH = 0.1;
export const MAX_CHECKS = 96;
/** How many thumbnails each kind of search checks in one go. */
export const CHECK_ROUND = { inPlace: 6, anywhere: 10, subimage: 32 };
/** Where the rounds of a search for a small crop end. Most originals are among the first few. */
const SMALL_CROP_ROUNDS = [8, 32, 80, 128];
export const MAX_SMALL_CROP_CHECKS = Math.max(...SMALL_CROP_ROUNDS);
const JOBS = 2;

export interface Confirmation {
  region: Pixels;
  pattern: Pattern;
  moves: boolean;
  ignoresColour?: boolean;
  /** How many matches are checked in one go. */
  round: number;
}

const isSame = ({ mismatch, detail }: Check, limit: number) => mismatch < Math.min(limit, MAX_BARE_MISMATCH + detail);

/** A smooth area has too little detail to confirm, but detail that partly agrees still speaks for a match. */
function afterCheck(match: RegionMatch, check: Check): RegionMatch {
  const { rect, mismatch } = check;
  if (isSame(check, MAX_MISMATCH)) return { id: match.id, rect, distance: (SAME_PICTURE * mismatch) / MAX_MISMATCH };
  return { ...match, distance: SAME_PICTURE + (match.distance - SAME_PICTURE) * Math.min(1, mismatch) ** 2 };
}

/** Empty for a photo that has left the library, which a job then cannot read. */
export function thumbnailOf(context: EngineContext, id: number): string {
  const key = getPicture(context.db, id)?.key;
  return key ? context.pictures.thumbnailOf(key) : '';
}

async function inJobs(matches: RegionMatch[], run: (share: RegionMatch[]) => Promise<RegionMatch[]>) {
  const shares = Map.groupBy(matches, (_, index) => index % JOBS).values();
  return (await Promise.all(shares.map(run))).flat();
}

async function checkAll(context: EngineContext, { round: _, ...query }: Confirmation, matches: RegionMatch[]) {
  const checks = await context.workers.run('checkMatches', {
    ...query,
    matches: matches.map(({ id, rect }) => ({ rect, thumbnail: thumbnailOf(context, id) })),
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
    checked.push(...(await inJobs(round, (share) => checkAll(context, query, share))));
    const last = new Set(round.slice(-Math.ceil(query.round / 3)).map(({ id }) => id));
    if (!checked.some(({ id, distance }) => distance < SAME_PICTURE && last.has(id))) break;
  }
  return checked;
}

/** Seeks a small crop all over the thumbnails of the best matches, until a round finds it. */
export async function confirmSmallCrop(
  context: EngineContext,
  crop: Omit<Confirmation, 'round'> & { aspect: number },
  ranked: RegionMatch[],
): Promise<RegionMatch[]> {
  for (const [round, end] of SMALL_CROP_ROUNDS.entries()) {
    const checked = await inJobs(ranked.slice(SMALL_CROP_ROUNDS[round - 1] ?? 0, end), async (share) => {
      const thumbnails = share.map(({ id }) => thumbnailOf(context, id));
      const checks = await context.workers.run('seekSmallCrop', { ...crop, thumbnails });
      return checks.flatMap((check, index) =>
        check && isSame(check, MAX_SMALL_CROP_MISMATCH) ? [afterCheck(share[index], check)] : [],
      );
    });
    if (checked.length > 0) return checked;
  }
  return [];
}
