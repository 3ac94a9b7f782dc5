// Divides a photo into the things that it shows, for pointing at them.
import type { Rect } from '../../../../../shared/contract/query.ts';
import type { ObjectMap } from '../../../../../shared/contract/regions.ts';
import { area, boundsOf, cellRect } from '../../../../../shared/regions.ts';
import { GRID, PATCHES } from '../../../../compute/embedding/segments.ts';
import { dot, toUnitLength } from '../../../../compute/embedding/vector.ts';
import { meanOf } from '../../../../compute/groups.ts';
import type { Pixels } from '../../../../compute/pixels.ts';
import { resample } from '../../../../compute/resample.ts';

/** So much of the photo's mean token is taken from each, since all of its patches share that. */
const CENTRING = 0.6;
/** Neighbouring areas join while the mean cosine between their patches reaches this. */
const MIN_LIKENESS = 0.35;
/** A smaller area is an edge or a speck, and joins its likest neighbour. */
const MIN_PATCHES = 3;
/** An area whose rectangle covers more of the photo, and reaches three of its edges, is the backdrop. */
const MAX_BACKDROP = 0.3;
/** Cells of the map along each side. */
const SIDE = 96;
/** The standard deviations of the upsampling: in patches, and in levels. */
const SPREAD = { space: 0.65, colour: 38 };

interface Area {
  patches: number[];
  /** Of its tokens. */
  sum: Float32Array;
  /** Each with the mean cosine between their patches. */
  neighbours: Map<Area, number>;
}

function link(a: Area, b: Area): void {
  const likeness = dot(a.sum, b.sum) / (a.patches.length * b.patches.length);
  a.neighbours.set(b, likeness);
  b.neighbours.set(a, likeness);
}

/** Average linkage in which only areas that touch may join. Gives the patches of each area. */
function joinPatches(tokens: readonly Float32Array[]): number[][] {
  const mean = meanOf(tokens);
  const first = tokens.map(
    (token, patch): Area => ({
      patches: [patch],
      sum: toUnitLength(token.map((value, channel) => value - CENTRING * mean[channel])),
      neighbours: new Map(),
    }),
  );
  for (let patch = 0; patch < PATCHES; patch++) {
    if (patch % GRID > 0) link(first[patch], first[patch - 1]);
    if (patch >= GRID) link(first[patch], first[patch - GRID]);
  }
  const areas = new Set(first);
  for (;;) {
    let best: { a: Area; b: Area; likeness: number } | undefined;
    for (const a of areas) {
      for (const [b, likeness] of a.neighbours) {
        const mayJoin = likeness >= MIN_LIKENESS || a.patches.length < MIN_PATCHES;
        if (mayJoin && (!best || likeness > best.likeness)) best = { a, b, likeness };
      }
    }
    if (!best) return [...areas].map(({ patches }) => patches);
    const { a, b } = best;
    a.patches.push(...b.patches);
    a.sum = a.sum.map((value, channel) => value + b.sum[channel]);
    areas.delete(b);
    for (const other of b.neighbours.keys()) other.neighbours.delete(b);
    for (const other of [...a.neighbours.keys(), ...b.neighbours.keys()]) if (other !== a) link(a, other);
  }
}

/** Joint bilateral upsampling: each cell takes the label of the patches that are near it and of its colour. */
function upsample(labels: Uint8Array, photo: Pixels): Uint8Array {
  const [coarse, fine] = [GRID, SIDE].map((side) => resample(photo, { width: side, height: side }).rgb);
  const votes = new Float64Array(Math.max(...labels) + 1);
  return Uint8Array.from({ length: SIDE * SIDE }, (_, cell) => {
    const [x, y] = [cell % SIDE, Math.floor(cell / SIDE)].map((at) => ((at + 0.5) * GRID) / SIDE - 0.5);
    votes.fill(0);
    for (let row = Math.max(0, Math.floor(y) - 1); row < Math.min(GRID, y + 2); row++) {
      for (let column = Math.max(0, Math.floor(x) - 1); column < Math.min(GRID, x + 2); column++) {
        const patch = row * GRID + column;
        let gap = 0;
        for (let channel = 0; channel < 3; channel++)
          gap += (fine[3 * cell + channel] - coarse[3 * patch + channel]) ** 2;
        const nearness = Math.exp(-((column - x) ** 2 + (row - y) ** 2) / (2 * SPREAD.space ** 2));
        // The colour's weight falls slowly, so that a highlight does not join something far away.
        votes[labels[patch]] += nearness / (1 + gap / (3 * SPREAD.colour ** 2));
      }
    }
    return votes.indexOf(Math.max(...votes));
  });
}

function isBackdrop(rect: Rect): boolean {
  const gaps = [rect[0], rect[1], 1 - rect[0] - rect[2], 1 - rect[1] - rect[3]];
  return area(rect) > MAX_BACKDROP && gaps.filter((gap) => gap === 0).length >= 3;
}

/** `tokens` has one of length 1 for each patch of the photo. */
export function findObjects(tokens: readonly Float32Array[], photo: Pixels): ObjectMap {
  const objects = joinPatches(tokens)
    .map((patches) => ({ patches, rect: boundsOf(patches.map((patch) => cellRect(patch, GRID))) }))
    .filter(({ rect }) => !isBackdrop(rect))
    .sort((a, b) => b.patches.length - a.patches.length);
  const labels = new Uint8Array(PATCHES);
  for (const [index, { patches }] of objects.entries()) for (const patch of patches) labels[patch] = index + 1;
  return { rects: objects.map(({ rect }) => rect), side: SIDE, cells: [...upsample(labels, photo)] };
}
