// Tessera's own region matcher: the same picture by its colours, then the same subject where the model knows it.
import type { FeatureSet, Region, Source } from '../../../shared/contract/query.ts';
import type { Likeness } from '../../compute/likeness.ts';
import { byDistance } from '../../compute/nearest.ts';
import type { Scope } from '../../compute/scope.ts';
import { grade } from '../../compute/strength.ts';
import type { EngineContext } from '../context.ts';
import type { RelevanceFeedback } from './algorithm/feedback.ts';
import { patternGrid, QUERY_GRID_SIDE } from './algorithm/mosaic/fitter.ts';
import { compareInPlace } from './algorithm/mosaic/inPlace.ts';
import { slidingRanker } from './algorithm/mosaic/slide.ts';
import { patternPlan, subimagePlan } from './algorithm/mosaic/windows.ts';
import { type Pattern, patternOf, type RegionMatch, type RegionRanker } from './algorithm/pattern.ts';
import { CHECK_ROUND, confirm, MAX_CHECKS } from './confirm.ts';
import { MOSAIC } from './describers.ts';
import { regionDivider } from './divider.ts';
import { feedbackOf, type Judgements } from './feedback.ts';
import type { Answer, RegionRequest } from './request.ts';
import { mosaicsOf } from './stores.ts';
import { type Subjects, subjectsOf } from './subjects.ts';
import { mergeTiers, rankAll, SAME_COLOURS, SAME_PICTURE, tierFrom } from './tiers.ts';

type Mode = keyof typeof CHECK_ROUND;

async function coloursOf(context: EngineContext, { picture }: RegionRequest, mode: Mode, pattern: Pattern) {
  const { bounds } = pattern;
  const region = context.workers.run('readRegion', { thumbnail: picture.thumbnail, rect: bounds });
  // In place, only the check needs it, so it is read during the scan. A failure is met where it is awaited.
  region.catch(() => {});
  const mosaic = await context.descriptors.of(picture, MOSAIC);
  const store = await mosaicsOf(context);
  const aspect = (picture.width * bounds[2]) / (picture.height * bounds[3]);
  const plan = mode === 'subimage' ? subimagePlan(aspect) : patternPlan(bounds, aspect);
  const rank: RegionRanker =
    mode === 'inPlace'
      ? (ids, count) => compareInPlace(store, mosaic, pattern, ids, count)
      : slidingRanker(store, patternGrid(await region, pattern, QUERY_GRID_SIDE), plan);
  const confirmation = { region, pattern, round: CHECK_ROUND[mode], moves: mode !== 'inPlace' };
  return { rank, rows: store.rows, confirmation };
}

async function matchRegion(
  context: EngineContext,
  request: RegionRequest,
  mode: Mode,
  feedback: RelevanceFeedback,
  judgements?: Judgements,
) {
  const { picture, scope, except } = request;
  const subjects = subjectsOf(context, request, {
    ...judgements,
    picture,
    pattern: feedback.pattern,
    anywhere: mode !== 'inPlace',
    closely: request.isAlone,
  });
  // The model may work in its own process while the mosaics are scanned. A failure is met where it is awaited.
  subjects.catch(() => {});
  const { rank, rows, confirmation } = await coloursOf(context, request, mode, feedback.pattern);
  const sample = rankAll(rank, rows.slots);
  const [colours, looks] = [tierFrom(SAME_PICTURE, sample), tierFrom(SAME_COLOURS, feedback.rerank(sample))];
  const checked = new Map<number, RegionMatch>();

  function combine(ranked: RegionMatch[], alike: RegionMatch[], { model }: Subjects): RegionMatch[] {
    const byColour = colours.rescale(ranked).map((match) => checked.get(match.id) ?? match);
    return mergeTiers(byColour.sort(byDistance), alike, model?.isWaiting ?? (() => false));
  }

  return {
    async about() {
      const { model, notes } = await subjects;
      return { notes, background: (model ?? looks).background, features: model ? 'learned' : 'classic' } as const;
    },
    async nearest(count: number) {
      const ranked = rank(rows.within(scope, except), Math.max(count, feedback.pool, MAX_CHECKS));
      const query = { ...confirmation, region: await confirmation.region };
      // The engine ranks what is alike while the workers check thumbnails.
      const [checks, alike] = await Promise.all([
        confirm(context, query, colours.rescale(ranked)),
        subjects.then(({ model }) => model?.nearest(count) ?? looks.rescale(feedback.rerank(ranked))),
      ]);
      for (const match of checks) checked.set(match.id, match);
      return combine(ranked, alike, await subjects).slice(0, count);
    },
    async measure(ids: readonly number[]) {
      const found = await subjects;
      const ranked = rankAll(rank, rows.slots, ids);
      return combine(ranked, found.model?.measure(ids) ?? looks.rescale(feedback.rerank(ranked)), found);
    },
  };
}

export async function answerInMosaics(
  context: EngineContext,
  request: RegionRequest,
  mode: Mode,
  feedback: RelevanceFeedback,
  judgements?: Judgements,
): Promise<Answer> {
  const matcher = await matchRegion(context, request, mode, feedback, judgements);
  const nearest = await matcher.nearest(request.top);
  const { background, ...about } = await matcher.about();
  const divider = regionDivider(about.features, mode !== 'inPlace')(nearest, background);
  return { ...grade(nearest, background, divider), ...about };
}

/** How the library compares with a region that is an example in a group query. It may lie anywhere in a photo. */
export async function regionLikeness(
  context: EngineContext,
  example: { source: Source; region: Region },
  scope: Scope,
  features?: FeatureSet,
): Promise<Likeness> {
  const picture = context.pictures.resolve(example.source);
  const request = { picture, scope, except: [], top: Infinity, features };
  const feedback = await feedbackOf(
    context,
    { like: [], unlike: [], neutral: [] },
    picture,
    patternOf(picture, example.region),
  );
  const { about, nearest, measure } = await matchRegion(context, request, 'anywhere', feedback);
  const { features: used, notes } = await about();
  return { features: used, notes, nearest, measure, divider: regionDivider(used, true) };
}
