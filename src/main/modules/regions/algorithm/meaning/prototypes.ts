// What a selection shows, as a few typical tokens.
import type { Rect } from '../../../../../shared/contract/query.ts';
import { area, WHOLE } from '../../../../../shared/regions.ts';
import { GRID, PATCHES, SEGMENTS, segmentMap, segmentSigns } from '../../../../compute/embedding/segments.ts';
import { addScaled, dot, toUnitLength } from '../../../../compute/embedding/vector.ts';
import { sumOf } from '../../../../compute/groups.ts';
import { type Part, weightMap } from '../pattern.ts';

/** One thing that a selection shows, such as a dog's head, its coat, or the grass round it. */
export interface Prototype {
  /** Of length 1. */
  token: Float32Array;
  /** Its share of the distance. */
  weight: number;
  /** How much each patch of the query's photo has given to it. */
  patches: Float32Array;
}

/** An area of a result that the user has judged. */
interface JudgedSegments {
  descriptor: Uint8Array;
  rect: Rect;
}

export type SegmentJudgements = Partial<Record<'like' | 'unlike' | 'neutral', JudgedSegments[]>>;

/** Each costs one comparison with every photo, and more do not find more. */
const MAX_PROTOTYPES = 3;
/** How far the unwanted areas push a prototype away. */
const REPULSION = 0.2;
/** What is left of a channel on which every neutral area agrees with the prototype. */
const SHARED_WITH_NEUTRALS = 0.88;
/** How far what surrounds a selection counts against a patch, when a match is outlined. */
const SURROUNDINGS_REPULSION = 0.4;

/** The share of each segment that the parts cover, and its size in patches. */
function coverageOf(map: Uint8Array, parts: readonly Part[]): { inside: number; size: number }[] {
  const even = parts.map(({ rect }) => ({ rect, weight: area(rect) }));
  const covered = weightMap(even, WHOLE, GRID);
  const sums = Array.from({ length: SEGMENTS }, () => ({ patches: 0, size: 0 }));
  for (let patch = 0; patch < PATCHES; patch++) {
    sums[map[patch]].patches += covered[patch];
    sums[map[patch]].size++;
  }
  return sums.map(({ patches, size }) => ({ inside: patches / (size || 1), size }));
}

/** A rectangle is drawn round its object, so its corners count for less. Quadrants count as they are weighted. */
export function patchWeights(parts: readonly Part[]): Float32Array {
  const weights = weightMap(parts, WHOLE, GRID);
  if (parts.length > 1) return weights;
  const [x, y, width, height] = parts[0].rect;
  const falloff = (at: number, start: number, length: number) =>
    Math.exp(-((((at + 0.5) / GRID - start - length / 2) / Math.max(length / 2, 1 / GRID)) ** 2));
  return weights.map(
    (weight, patch) => weight * falloff(patch % GRID, x, width) * falloff(Math.floor(patch / GRID), y, height),
  );
}

/** One prototype for each segment that the parts touch. */
function poolSegments(descriptor: Uint8Array, parts: readonly Part[]): Prototype[] {
  const map = segmentMap(descriptor);
  const weights = patchWeights(parts);
  return coverageOf(map, parts).flatMap(({ inside }, segment) => {
    const patches = weights.map((weight, patch) => (map[patch] === segment ? weight : 0));
    // A segment that runs on outside the selection is likely to be background.
    const weight = sumOf(patches) * inside;
    return weight > 0 ? { token: toUnitLength(segmentSigns(descriptor, segment)), weight, patches } : [];
  });
}

export function mergePrototypes(prototypes: readonly Prototype[]): Prototype {
  const token = new Float32Array(prototypes[0].token.length);
  const patches = new Float32Array(PATCHES);
  for (const prototype of prototypes) {
    addScaled(token, prototype.token, prototype.weight);
    addScaled(patches, prototype.patches, 1);
  }
  return { token: toUnitLength(token), weight: sumOf(prototypes.map(({ weight }) => weight)), patches };
}

/** Ward's criterion: what is lost by letting one token stand for both. */
function mergingCost(a: Prototype, b: Prototype): number {
  return ((a.weight * b.weight) / (a.weight + b.weight)) * (1 - dot(a.token, b.token));
}

/** The prototypes of the selected parts of a photo. Their weights add up to 1. */
export function prototypesOf(descriptor: Uint8Array, parts: readonly Part[]): Prototype[] {
  let prototypes = poolSegments(descriptor, parts);
  while (prototypes.length > MAX_PROTOTYPES) {
    const pairs = prototypes.flatMap((a, index) =>
      prototypes.slice(0, index).map((b) => ({ a, b, cost: mergingCost(a, b) })),
    );
    const { a, b } = pairs.reduce((best, pair) => (pair.cost < best.cost ? pair : best));
    prototypes = [...prototypes.filter((prototype) => prototype !== a && prototype !== b), mergePrototypes([a, b])];
  }
  const total = sumOf(prototypes.map(({ weight }) => weight));
  return prototypes.map((prototype) => ({ ...prototype, weight: prototype.weight / total }));
}

/** The token by which matches are outlined: what the prototypes show, and their own surroundings do not. */
export function outlineTarget(
  prototypes: readonly Prototype[],
  descriptor: Uint8Array,
  parts: readonly Part[],
): Float32Array {
  const surroundings = mergePrototypes(
    coverageOf(segmentMap(descriptor), parts).map(({ inside, size }, segment) => ({
      token: segmentSigns(descriptor, segment),
      weight: (1 - inside) ** 2 * Math.sqrt(size),
      patches: new Float32Array(PATCHES),
    })),
  ).token;
  const { token } = mergePrototypes(prototypes);
  return toUnitLength(token.map((value, channel) => value - SURROUNDINGS_REPULSION * surroundings[channel]));
}

/** Rocchio's rule: each prototype moves towards its counterparts in the liked areas, and away from the unliked. */
export function applyRocchio(prototypes: readonly Prototype[], judgements: SegmentJudgements): Prototype[] {
  const areas = [judgements.like, judgements.unlike, judgements.neutral].map((group = []) =>
    group
      .map(({ descriptor, rect }) => poolSegments(descriptor, [{ rect, weight: 1 }]))
      .filter(({ length }) => length > 0),
  );
  return prototypes.map((prototype) => {
    const counterpart = (segments: Prototype[]) => {
      const likeness = segments.map(({ token }) => dot(token, prototype.token));
      return segments[likeness.indexOf(Math.max(...likeness))].token;
    };
    const [like, unlike, neutral] = areas.map((group) => group.map(counterpart));
    const token = prototype.token.map((own, channel) => {
      const meanOf = (tokens: Float32Array[], value = (component: number) => component) =>
        tokens.reduce((total, other) => total + value(other[channel]), 0) / (tokens.length || 1);
      const moved = meanOf([prototype.token, ...like]) - REPULSION * meanOf(unlike);
      return moved * SHARED_WITH_NEUTRALS ** meanOf(neutral, (component) => Number(component * own > 0));
    });
    return { ...prototype, token: toUnitLength(token) };
  });
}
