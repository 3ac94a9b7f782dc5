// The search by colours and their shares.
import { type ColourShare, toRgb, withShares } from '../../../shared/colours.ts';
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { Results } from '../../../shared/contract/query.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { byDistance, Nearest, type Neighbour } from '../../compute/nearest.ts';
import type { Scope } from '../../compute/scope.ts';
import { BACKGROUND_SIZE, grade } from '../../compute/strength.ts';
import type { EngineContext } from '../context.ts';
import { loadPartMatching, type MosaicStore } from '../regions/index.ts';
import { ColourCounter, chromaOf, MIN_CHROMA, shareDistance } from './algorithm/colourShares.ts';

/** How many photos of the rough scan are measured exactly. */
const SHORTLIST = 1000;
/** One colour alone then fills a seventh of the photo. Of two, neither is missing, and of five, at most one. */
const GOOD_COLOURS = 0.62;

/** `minimums`: more of a colour than its share does no harm. */
export async function colourMatcher(store: MosaicStore, colours: readonly ColourShare[], minimums: boolean) {
  const { roughShares } = await loadPartMatching();
  const counter = new ColourCounter(colours);
  const wanted = colours.map(({ share }) => share);
  const targets = colours
    .map(({ colour }) => toRgb(colour))
    .map((rgb) => ({ rgb, isGrey: chromaOf(rgb) < MIN_CHROMA }));
  return {
    shortlist(ids: Int32Array, count: number): number[] {
      const shares = roughShares(store, targets, ids);
      const nearest = new Nearest(count);
      for (let index = 0; index < ids.length; index++) {
        // The rough scan gives a cell to every colour near it, so what looks like too much may not be.
        const least = shareDistance(shares, index * wanted.length, wanted, true);
        if (least > nearest.limit) continue;
        const most = minimums ? least : shareDistance(shares, index * wanted.length, wanted, false);
        nearest.offer(ids[index], (least + most) / 2);
      }
      return nearest.sorted().map(({ id }) => id);
    },
    measure: (id: number): Neighbour => ({
      id,
      distance: shareDistance(counter.sharesIn(store.rows.row(id)), 0, wanted, minimums),
    }),
    outline: (id: number) => counter.outlineIn(store.rows.row(id)),
  };
}

export async function searchByColours(
  context: EngineContext,
  asked: CheckedInput<'search.colour'>['query']['colours'],
  scope: Scope,
  top: number,
): Promise<Omit<Results, 'ms'>> {
  if (asked.length === 0) throw new TesseraError('invalid-input', 'No colour is chosen. Pick at least one.');
  // Each cell counts for one colour only, so a colour that is given twice is one with both shares.
  const colours = [...Map.groupBy(withShares(asked), ({ colour }) => colour.toLowerCase())].map(([colour, same]) => ({
    colour,
    share: same.reduce((sum, { share }) => sum + share, 0),
  }));
  const store = await (await loadPartMatching()).mosaicsOf(context);
  const { shortlist, measure } = await colourMatcher(store, colours, false);
  const ranked = shortlist(store.rows.within(scope), Math.max(SHORTLIST, top))
    .map(measure)
    // A photo with no trace of the colours is no match at all.
    .filter(({ distance }) => distance < 1)
    .sort(byDistance)
    .slice(0, top);
  const background = store.rows.slots.sample(BACKGROUND_SIZE).map((id) => measure(id).distance);
  const notes = ranked.length === 0 && scope.count > 0 ? ['No photo has these colours. Try paler or darker ones.'] : [];
  return { ...grade(ranked, background, GOOD_COLOURS), features: 'classic', notes };
}
