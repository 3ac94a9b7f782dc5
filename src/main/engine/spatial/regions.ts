// Tessera's own region matcher.
import type { FeatureSet, Region, Source } from '../../../shared/contract/query.ts';
import { MOSAIC } from '../../indexing/describers/spatial.ts';
import type { Likeness } from '../../search/likeness.ts';
import { byDistance, type Neighbour } from '../../search/nearest.ts';
import type { Scope } from '../../search/scope.ts';
import { compareInPlace } from '../../search/spatial/mosaic/inPlace.ts';
import { sheetOf } from '../../search/spatial/mosaic/overlay.ts';
import { slidingRanking } from '../../search/spatial/mosaic/slide.ts';
import { patternPlan, subimagePlan } from '../../search/spatial/mosaic/windows.ts';
import { type Ranking, type Selection, select } from '../../search/spatial/selection.ts';
import { atLarge } from '../../search/strength.ts';
import type { EngineContext } from '../context.ts';
import type { Picture } from '../pictures.ts';
import { confirm } from './confirm.ts';
import { mosaicsOf } from './stores.ts';

const SHEET_SIDE = 48;
const BACKGROUND = 32;
/** Confirmed matches lie below this distance and all others above it. The typical photo lies at 1. */
export const CONFIRMED = 0.2;
const CHECK_ROUND = { inPlace: 6, anywhere: 10, subimage: 32 };

export interface RegionQuery {
  picture: Picture;
  selection: Selection;
  mode: keyof typeof CHECK_ROUND;
  scope: Scope;
  /** Photos to leave out of the nearest. */
  except: number[];
  features?: FeatureSet;
}

export interface RegionLikeness extends Likeness {
  /** The distances of a sample of the library. */
  background: number[];
}

export async function matchRegion(context: EngineContext, query: RegionQuery): Promise<RegionLikeness> {
  const { picture, selection, mode } = query;
  const { bounds } = selection;
  const [region, mosaic] = await Promise.all([
    context.workers.run('readRegion', { thumbnail: picture.thumbnail, rect: bounds }),
    context.descriptors.of(picture, MOSAIC),
  ]);
  const store = mosaicsOf(context);
  const aspect = (picture.width * bounds[2]) / (picture.height * bounds[3]);
  const sizes = mode === 'subimage' ? subimagePlan(aspect) : patternPlan(bounds, aspect);
  const sheet = sheetOf(region, selection, SHEET_SIDE);
  const rank: Ranking =
    mode === 'inPlace'
      ? (ids, count) => compareInPlace(store, mosaic, selection, ids, count)
      : slidingRanking(store, sheet, sizes);
  const rankAll = (ids: readonly number[]) =>
    rank(Int32Array.from(ids.filter((id) => store.rows.slots.has(id))), ids.length);

  const sample = rankAll(store.rows.slots.sample(BACKGROUND)).map(({ distance }) => distance);
  const typical = atLarge(sample).typical || 1;
  const scaled = (distance: number) => CONFIRMED + ((1 - CONFIRMED) * distance) / typical;
  const confirmed = new Map<number, Neighbour>();
  const tiered = (match: Neighbour) => confirmed.get(match.id) ?? { ...match, distance: scaled(match.distance) };
  return {
    features: 'classic',
    notes: [],
    background: sample.map(scaled),
    measure: (ids) => rankAll(ids).map(tiered),
    async nearest(count) {
      const round = CHECK_ROUND[mode];
      const ranked = rank(store.rows.within(query.scope, query.except), Math.max(count, round));
      for (const match of await confirm(context, { region, selection, round, moves: mode !== 'inPlace' }, ranked)) {
        confirmed.set(match.id, { ...match, distance: CONFIRMED * match.distance });
      }
      return ranked.map(tiered).sort(byDistance).slice(0, count);
    },
  };
}

/** How the library compares with a region that is an example in a group query. It may lie anywhere in a photo. */
export function regionLikeness(
  context: EngineContext,
  example: { source: Source; region: Region },
  scope: Scope,
  features?: FeatureSet,
): Promise<Likeness> {
  const picture = context.pictures.resolve(example.source);
  const selection = select(picture, example.region);
  return matchRegion(context, { picture, selection, mode: 'anywhere', scope, except: [], features });
}
