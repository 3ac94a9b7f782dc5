// Query expansion: the best matches join the query, so that one view of a thing finds its other views.
import { SEGMENTS, segmentSigns } from '../../../../compute/embedding/segments.ts';
import { addScaled, dot, SUBJECT_LENGTH, toUnitLength } from '../../../../compute/embedding/vector.ts';
import { mergePrototypes, type Prototype } from './prototypes.ts';
import type { MeaningStore } from './store.ts';

/** So many matches join, chosen from a shortlist that one merged prototype finds at a third of the cost. */
const MATCHES = 8;
const SHORTLIST = 64;
/** The weight of the best match, where the query's is 1, and the ranks over which that falls by a factor of e. */
const FIRST_WEIGHT = 0.45;
const DECAY = 3;
/** A match counts for nothing below the first cosine, and in full from the second. So a thing that the library lacks draws in nothing. */
const TRUST = [0.2, 0.4];
/** Of the softmax that pools a match's segments. */
const SHARPNESS = 12;

/** What a photo shows of one prototype, and how far that can be trusted, from 0 to 1. */
function counterpart(token: Float32Array, segments: readonly Float32Array[]) {
  const cosines = segments.map((signs) => dot(signs, token) / Math.sqrt(SUBJECT_LENGTH));
  const pooled = new Float32Array(SUBJECT_LENGTH);
  for (const [segment, signs] of segments.entries()) addScaled(pooled, signs, Math.exp(SHARPNESS * cosines[segment]));
  const trust = (Math.max(...cosines) - TRUST[0]) / (TRUST[1] - TRUST[0]);
  return { token: toUnitLength(pooled), trust: Math.max(0, Math.min(1, trust)) };
}

/** Moves each prototype towards its counterparts in the best of these photos. */
export function expandQuery(store: MeaningStore, prototypes: Prototype[], ids: Int32Array): Prototype[] {
  const shortlist = store.nearest({ prototypes: [mergePrototypes(prototypes)] }, ids, SHORTLIST);
  const best = store.nearest({ prototypes }, Int32Array.from(shortlist.map(({ id }) => id)), MATCHES);
  const matches = best.map(({ id }) => {
    const descriptor = store.rows.row(id);
    return Array.from({ length: SEGMENTS }, (_, segment) => segmentSigns(descriptor, segment));
  });
  return prototypes.map((prototype) => {
    const sum = prototype.token.slice();
    for (const [rank, segments] of matches.entries()) {
      const { token, trust } = counterpart(prototype.token, segments);
      addScaled(sum, token, trust * FIRST_WEIGHT * Math.exp(-rank / DECAY));
    }
    return { ...prototype, token: toUnitLength(sum) };
  });
}
