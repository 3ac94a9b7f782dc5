// Photos that probably deserve a tag.
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { FeatureSet, Match } from '../../../shared/contract/query.ts';
import type { Suggestions } from '../../../shared/contract/suggestions.ts';
import { MAX_TOP } from '../../../shared/limits.ts';
import { counted } from '../../../shared/plural.ts';
import { type Groups, sumOf } from '../../compute/groups.ts';
import type { Scope } from '../../compute/scope.ts';
import { pairDistances } from '../../compute/vectors/pairs.ts';
import { tagPath } from '../../library/tags.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { haveSomethingInCommon } from './algorithm/coherence.ts';
import { learn, type Scored } from './algorithm/learn.ts';
import { chooseQuestions } from './algorithm/questions.ts';
import { searchHints } from './hints.ts';
import { isPerson, type Lesson, readLesson } from './lesson.ts';
import { type Space, spaceOf } from './space.ts';

/** The lowest score of a good match. */
const GOOD: Record<FeatureSet, number> = { learned: 0.6, classic: 0.53, paper: 0.53 };
/** Typical photos lie 1 apart. */
const FAR: Record<FeatureSet, number> = { learned: 0.6, classic: 0.35, paper: 0.35 };
/** Questions centre a little below the divider, since a missed photo is harder to notice than a wrong one. */
const QUESTIONS_BELOW = 0.08;
const QUESTIONS = 40;
const QUESTION_POOL = 200;
/** One box leaves open which of its traits is meant, so its best matches are questions before they are suggestions. */
const MIN_BOX_STRENGTH = 0.75;
const WEAKER_MATCHES = 20;

const OBSTACLES = {
  'no-examples': 'has no photo to learn from. Give it to a few first.',
  'not-indexed': 'has nothing to learn from until its photos are indexed.',
  person: 'is a person, whom a whole photo does not tell from others. People finds them by their face.',
  'nothing-in-common': 'has no good suggestions, because its photos show nothing in common.',
};

function without(scope: Scope, { positive, negative, neutral }: Groups<number>): Scope {
  const allowed = scope.allowed.slice();
  let { count } = scope;
  for (const group of [positive, negative, neutral]) {
    for (const id of group) {
      count -= allowed[id] ?? 0;
      allowed[id] = 0;
    }
  }
  return { allowed, count };
}

/** Until a whole photo has had a yes, the search decides. Its divider rises to the mean of the matches turned down. */
function scoreByHints(hints: Map<number, number>, { photos, boxes }: Lesson, scope: Scope, good: number): Scored[] {
  const refused = photos.negative.flatMap((id) => hints.get(id) ?? []);
  const divider = Math.max(boxes.size > 0 ? MIN_BOX_STRENGTH : 0.5, sumOf(refused) / (refused.length || 1));
  return [...hints].flatMap(([id, strength]) => (scope.allowed[id] ? { id, score: good + strength - divider } : []));
}

function rank(space: Space, lesson: Lesson, scope: Scope, count: number, matches: Match[] | undefined) {
  const { parts, schema, store, features, isUsable } = space;
  const [positive, negative, neutral] = (['positive', 'negative', 'neutral'] as const).map((group) =>
    lesson.photos[group].filter(isUsable),
  );
  const hints = matches && new Map(matches.map(({ id, strength }) => [id, strength]));
  if (hints && positive.every((id) => lesson.boxes.has(id)))
    return { ranked: scoreByHints(hints, lesson, scope, GOOD[features]), noise: 0, isCutShort: false };
  if (positive.length === 0) return undefined;

  for (const id of lesson.boxes.keys()) hints?.set(id, 1);
  return {
    ...learn(parts, {
      schema,
      store,
      photos: { positive, negative, neutral },
      scope,
      far: FAR[features],
      count,
      hints,
    }),
    isIncoherent: !hints && !haveSomethingInCommon(store, space.even(), positive, isUsable),
  };
}

function questionsAbout({ store, even }: Space, ranked: Scored[], boundary: number): number[] {
  const pool = ranked
    .map(({ id, score }) => ({ id, margin: Math.abs(score - boundary) }))
    .sort((a, b) => a.margin - b.margin)
    .slice(0, QUESTION_POOL);
  if (pool.length === 0) return [];
  const between = pairDistances([{ ...even(), store, members: pool.map(({ id }) => id) }], pool.length);
  const margins = pool.map(({ margin }) => margin);
  return chooseQuestions(margins, between, QUESTIONS).map((index) => pool[index].id);
}

async function suggestFor(context: EngineContext, input: CheckedInput<'suggestions.forTag'>): Promise<Suggestions> {
  const start = performance.now();
  const { db } = context;
  const path = tagPath(db, input.tagId);
  const lesson = readLesson(db, input.tagId);
  const hints = await searchHints(context, lesson, input.features);
  const space = await spaceOf(context, input.features);
  const { features, store, isUsable } = space;
  const scope = without(context.scopeOf(input.filter), lesson.photos);
  const ranking = rank(space, lesson, scope, input.top ?? MAX_TOP, hints.matches);
  const ranked = ranking?.ranked ?? [];

  let obstacle: Suggestions['obstacle'];
  if (isPerson(db, input.tagId)) obstacle = 'person';
  else if (!ranking) {
    const { allowed } = context.scopeOf({});
    obstacle = lesson.photos.positive.some((id) => allowed[id] && !isUsable(id)) ? 'not-indexed' : 'no-examples';
  } else if ('isIncoherent' in ranking && ranking.isIncoherent) obstacle = 'nothing-in-common';
  const unseen = scope.count - store.countIn(scope);
  const notes = [
    ...(obstacle ? [`“${path}” ${OBSTACLES[obstacle]}`] : []),
    ...(unseen > 0 ? [`Not looked at yet: ${counted(unseen)} still to be indexed.`] : []),
    ...hints.notes,
  ];

  const divider = Math.max(GOOD[features], ranking?.noise ?? 0, obstacle ? (ranked[0]?.score ?? 0) + 0.01 : 0);
  const good = ranked.filter(({ score }) => score >= divider).length;
  const unsure = questionsAbout(space, ranked, divider - QUESTIONS_BELOW);
  // A video's outline belongs to one of its frames, and a review shows the poster.
  const rects = new Map(hints.matches?.map(({ id, rect, at }) => [id, at === undefined ? rect : undefined]));
  const toMatch = ({ id, score }: Scored): Match => {
    const rect = rects.get(id);
    const strength = Math.min(1, Math.max(0, 0.5 + score - divider));
    return { id, distance: Math.max(0, 1 - score), strength, ...(rect && { rect }) };
  };
  const matches = ranked.slice(0, input.top ?? good + WEAKER_MATCHES).map(toMatch);
  const scores = new Map(ranked.map((scored) => [scored.id, scored]));
  return {
    matches,
    good: Math.min(good, matches.length),
    hasMore: good > matches.length || (good > 0 && Boolean(ranking?.isCutShort)),
    unsure: unsure.map((id) => toMatch(scores.get(id) as Scored)),
    obstacle,
    unseen,
    answers: lesson.photos.negative.length + lesson.photos.neutral.length,
    features,
    notes,
    ms: performance.now() - start,
  };
}

export const suggest: typeof suggestFor = (context, input) =>
  storesOf(context).search(() => suggestFor(context, input));
