// A selection as the model sees it close up, where a small thing has many patches of its own.
import type { Rect } from '../../../../../shared/contract/query.ts';
import { WHOLE } from '../../../../../shared/regions.ts';
import { GRID } from '../../../../compute/embedding/segments.ts';
import { addScaled, SUBJECT_LENGTH, toUnitLength } from '../../../../compute/embedding/vector.ts';
import { weightMap } from '../pattern.ts';
import { type Prototype, patchWeights } from './prototypes.ts';

/** A smaller part of a thumbnail has too few pixels to be enlarged further. */
export const SELECTION_CLOSE_UP = { growth: 1.4, minSide: 0.15 };
/** How far what lies round the selection counts against it. */
const SURROUNDINGS_REPULSION = 0.3;

function pooled(tokens: readonly Float32Array[], weights: Float32Array): Float32Array {
  const sum = new Float32Array(SUBJECT_LENGTH);
  for (const [patch, token] of tokens.entries()) addScaled(sum, token, weights[patch]);
  return toUnitLength(sum);
}

/** What `rect` of a close-up shows, and its surroundings do not. */
export function selectionToken(tokens: readonly Float32Array[], rect: Rect): Float32Array {
  const parts = [{ rect, weight: 1 }];
  const outside = weightMap(parts, WHOLE, GRID).map((share) => 1 - share);
  const token = pooled(tokens, patchWeights(parts));
  addScaled(token, pooled(tokens, outside), -SURROUNDINGS_REPULSION);
  return token;
}

/** The close-up loses the context that the prototypes have, so each counts for half. */
export function withCloseUp(prototypes: readonly Prototype[], closeUp: Float32Array): Prototype[] {
  return prototypes.map((prototype) => ({
    ...prototype,
    token: toUnitLength(prototype.token.map((value, channel) => value + closeUp[channel])),
  }));
}
