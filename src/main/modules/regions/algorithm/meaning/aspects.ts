// What a selection shows, as a few typical tokens.
import type { Rect } from '../../../../../shared/contract/query.ts';
import { area, WHOLE } from '../../../../../shared/regions.ts';
import { GRID, PATCHES, SEGMENTS, segmentMap, segmentSigns } from '../../../../compute/embedding/segments.ts';
import { dot, toUnitLength } from '../../../../compute/embedding/vector.ts';
import { sumOf } from '../../../../compute/groups.ts';
import { type Part, weightMap } from '../selection.ts';

/** One thing that a selection shows, such as a dog's head, its coat, or the grass round it. */
export interface Aspect {
  /** Of length 1. */
  token: Float32Array;
  /** Its share of the distance. */
  weight: number;
  /** How much each patch of the query's photo has given to it. */
  patches: Float32Array;
}

/** An area of a result that the user has judged. */
export interface Mark {
  descriptor: Uint8Array;
  rect: Rect;
}

export type Marks = Partial<Record<'like' | 'unlike' | 'neutral', Mark[]>>;

/** Each costs one comparison with every photo, and more do not find more. */
const MAX_ASPECTS = 3;
/** How far the unwanted areas push an aspect away. */
const REPULSION = 0.2;
/** What is left of a channel on which every neutral area agrees with the aspect. */
const SHARED_WITH_NEUTRALS = 0.88;

/** One aspect for each segment that the parts touch. */
function poolSegments(descriptor: Uint8Array, parts: readonly Part[]): Aspect[] {
  const map = segmentMap(descriptor);
  const weights = weightMap(parts, WHOLE, GRID);
  const covered = weightMap(
    parts.map(({ rect }) => ({ rect, weight: area(rect) })),
    WHOLE,
    GRID,
  );
  return Array.from({ length: SEGMENTS }, (_, segment) => segment).flatMap((segment) => {
    const own = (values: Float32Array) => values.map((value, patch) => (map[patch] === segment ? value : 0));
    const patches = own(weights);
    if (!(sumOf(patches) > 0)) return [];
    // A segment that runs on outside the selection is likely to be background.
    const inside = sumOf(own(covered)) / map.filter((label) => label === segment).length;
    return {
      token: toUnitLength(segmentSigns(descriptor, segment)),
      weight: sumOf(patches) * Math.sqrt(inside),
      patches,
    };
  });
}

export function mergeAspects(aspects: readonly Aspect[]): Aspect {
  const token = new Float32Array(aspects[0].token.length);
  const patches = new Float32Array(PATCHES);
  for (const aspect of aspects) {
    for (let channel = 0; channel < token.length; channel++) token[channel] += aspect.weight * aspect.token[channel];
    for (let patch = 0; patch < PATCHES; patch++) patches[patch] += aspect.patches[patch];
  }
  return { token: toUnitLength(token), weight: sumOf(aspects.map(({ weight }) => weight)), patches };
}

/** Ward's criterion: what is lost by letting one token stand for both. */
function mergingCost(a: Aspect, b: Aspect): number {
  return ((a.weight * b.weight) / (a.weight + b.weight)) * (1 - dot(a.token, b.token));
}

/** The aspects of the selected parts of a photo. Their weights add up to 1. */
export function aspectsOf(descriptor: Uint8Array, parts: readonly Part[]): Aspect[] {
  let aspects = poolSegments(descriptor, parts);
  while (aspects.length > MAX_ASPECTS) {
    const pairs = aspects.flatMap((a, index) =>
      aspects.slice(0, index).map((b) => ({ a, b, cost: mergingCost(a, b) })),
    );
    const { a, b } = pairs.reduce((best, pair) => (pair.cost < best.cost ? pair : best));
    aspects = [...aspects.filter((aspect) => aspect !== a && aspect !== b), mergeAspects([a, b])];
  }
  const total = sumOf(aspects.map(({ weight }) => weight));
  return aspects.map((aspect) => ({ ...aspect, weight: aspect.weight / total }));
}

/** Rocchio's rule: each aspect moves towards its counterparts in the liked areas, and away from the unliked. */
export function learnFromMarks(aspects: readonly Aspect[], marks: Marks): Aspect[] {
  const areas = [marks.like, marks.unlike, marks.neutral].map((group = []) =>
    group
      .map(({ descriptor, rect }) => poolSegments(descriptor, [{ rect, weight: 1 }]))
      .filter(({ length }) => length > 0),
  );
  return aspects.map((aspect) => {
    const counterpart = (segments: Aspect[]) => {
      const likeness = segments.map(({ token }) => dot(token, aspect.token));
      return segments[likeness.indexOf(Math.max(...likeness))].token;
    };
    const [like, unlike, neutral] = areas.map((group) => group.map(counterpart));
    const token = aspect.token.map((own, channel) => {
      const meanOf = (tokens: Float32Array[], value = (component: number) => component) =>
        tokens.reduce((total, other) => total + value(other[channel]), 0) / (tokens.length || 1);
      const moved = meanOf([aspect.token, ...like]) - REPULSION * meanOf(unlike);
      return moved * SHARED_WITH_NEUTRALS ** meanOf(neutral, (component) => Number(component * own > 0));
    });
    return { ...aspect, token: toUnitLength(token) };
  });
}
