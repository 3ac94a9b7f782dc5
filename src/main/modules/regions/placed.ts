// A part of one photo, sought near a given place in the others: by its colours, and by its subject where that is known.
import type { FeatureSet, Rect, Source } from '../../../shared/contract/query.ts';
import { area, intersection, WHOLE } from '../../../shared/regions.ts';
import type { Likeness } from '../../compute/likeness.ts';
import { byDistance } from '../../compute/nearest.ts';
import type { Pixels } from '../../compute/pixels.ts';
import type { Scope } from '../../compute/scope.ts';
import type { EngineContext } from '../context.ts';
import { type ColourGrid, type Fit, type Move, patternGrid, SHIFTS } from './algorithm/mosaic/fitter.ts';
import type { MosaicStore } from './algorithm/mosaic/store.ts';
import { patternOf, type RegionMatch, type RegionRanker } from './algorithm/pattern.ts';
import { mosaicsOf } from './stores.ts';
import { subjectsOf } from './subjects.ts';
import { rankAll, SAME_PICTURE, tierFrom } from './tiers.ts';

const GRID_SIDE = 48;
/** In cells: how far round its place a part is first tried, and the steps by which it then settles. */
const [FIRST_TRY, STEPS] = [1.2, [0.6, 0.3, 0.15]] as const;
/** The best share of the photos, and at least so many, in which it settles. */
const SETTLED = { share: 0.1, least: 24 };
/** In fractions of the photo. A part that lies this far from its place counts as twice as unlike. */
const LEEWAY = 0.3;
/** Colours this close are the same thing, whatever the model makes of it in its new surroundings. */
const SAME_THING = 0.4;

function rankerNear(store: MosaicStore, query: ColourGrid, at: Rect): RegionRanker {
  const { rows, fitter } = store;
  const zoom: Move = [-at[2], -at[3], 2 * at[2], 2 * at[3]];
  function matchIn(id: number, find: () => Fit): RegionMatch {
    fitter.setMosaic(rows.row(id));
    const { rect, distance } = find();
    const away = (axis: number) => rect[axis] + rect[axis + 2] / 2 - at[axis] - at[axis + 2] / 2;
    return { id, rect, distance: distance * (1 + (away(0) ** 2 + away(1) ** 2) / LEEWAY ** 2) };
  }
  return (ids) => {
    fitter.setPicture(query);
    const settled = Math.max(SETTLED.least, SETTLED.share * ids.length);
    return Array.from(ids, (id) => matchIn(id, () => fitter.descend(fitter.bestNear(at, FIRST_TRY), [], [])))
      .sort(byDistance)
      .map((match, rank) =>
        rank < settled ? matchIn(match.id, () => fitter.descend(match.rect, [...SHIFTS, zoom], STEPS)) : match,
      )
      .map((match) => ({ ...match, rect: intersection(match.rect, WHOLE) }));
  };
}

/** A subject counts as it would anywhere, as far as its outline is in place. For the rest, what lies in place counts. */
function placedSubject(anywhere: RegionMatch, inPlace: RegionMatch, at: Rect): RegionMatch {
  const inside = area(intersection(anywhere.rect, at)) / Math.min(area(anywhere.rect), area(at));
  const distance = inPlace.distance + inside ** 2 * (anywhere.distance - inPlace.distance);
  return { id: anywhere.id, distance, rect: inside >= 0.5 ? anywhere.rect : at };
}

/**
 * The typical photo lies at a distance of 1. `nearest` knows only subjects: one scan finds the colours of all placed
 * parts together, from each one's `region`.
 */
export async function placedLikeness(
  context: EngineContext,
  { source, rect, at }: { source: Source; rect: Rect; at: Rect },
  scope: Scope,
  features?: FeatureSet,
): Promise<Likeness & { region: Pixels }> {
  const picture = context.pictures.resolve(source);
  const pattern = patternOf(picture, { rect });
  const request = { picture, scope, except: [], top: Infinity, features };
  const [region, store, anywhere, inPlace] = await Promise.all([
    context.workers.run('readRegion', { thumbnail: picture.thumbnail, rect: pattern.bounds }),
    mosaicsOf(context),
    subjectsOf(context, request, { picture, pattern, anywhere: true }),
    subjectsOf(context, request, { picture, pattern, anywhere: false, at }),
  ]);
  const rank = rankerNear(store, patternGrid(region, pattern, GRID_SIDE), at);
  const colours = tierFrom(SAME_PICTURE, rankAll(rank, store.rows.slots));
  const byId = (matches: RegionMatch[] = []) => new Map(matches.map((match) => [match.id, match]));
  return {
    region,
    features: inPlace.model ? 'learned' : 'classic',
    notes: inPlace.notes,
    nearest: (count) => inPlace.model?.nearest(count) ?? [],
    measure(ids) {
      const [loose, placed] = [byId(anywhere.model?.measure(ids)), byId(inPlace.model?.measure(ids))];
      return colours.rescale(rankAll(rank, store.rows.slots, ids)).map((match) => {
        const [found, there] = [loose.get(match.id), placed.get(match.id)];
        if (!found || !there) return match;
        const subject = placedSubject(found, there, at);
        return match.distance < Math.min(SAME_THING, subject.distance) ? match : subject;
      });
    },
  };
}
