// A photo's patch tokens, kept as a palette picture keeps pixels: 16 typical tokens, and a map of which stands for
// each patch. Any quadrant or rectangle is pooled from these, so one descriptor holds every level of the tree.

import { copyIn, scratchKernel } from '../scratch.ts';
import { tokensKernel } from './generated/tokens.ts';
import { SUBJECT_LENGTH, toUnitLength } from './vector.ts';

/** Patches along each side of a photo. */
export const GRID = 16;
export const PATCHES = GRID * GRID;
export const SEGMENTS = 16;
/** Of a segment's mean token only the signs are kept. Byte `b` of segment `s` is at `b * SEGMENTS + s`, for SIMD. */
export const SIGN_BYTES = (SUBJECT_LENGTH / 8) * SEGMENTS;
/** The map follows: the upper half of the photo in the low four bits of each byte, the lower half in the high four. */
const MAP_BYTES = PATCHES / 2;
export const REGIONS_BYTES = SIGN_BYTES + MAP_BYTES;

/** Further rounds of k-means do not improve searches. */
const ROUNDS = 3;
const TOKEN_BYTES = SUBJECT_LENGTH * 4;

const withKernel = scratchKernel(tokensKernel);

/** Spherical k-means. Each first centre is the patch least like the earlier ones, so that small things get their own. */
function cluster(
  kernel: ReturnType<typeof tokensKernel>,
  tokens: Float32Array,
): { centres: Float32Array; labels: Uint8Array } {
  const { normalise, claim, sumByLabel } = kernel.exports;
  const tokensAt = copyIn(kernel, tokens);
  const centresAt = kernel.allocate(SEGMENTS * TOKEN_BYTES);
  const labelsAt = kernel.allocate(PATCHES);
  const likenessAt = kernel.allocate(PATCHES * 4);
  const centres = kernel.floats(centresAt, SEGMENTS * SUBJECT_LENGTH);
  const likeness = kernel.floats(likenessAt, PATCHES);
  normalise(tokensAt, PATCHES, SUBJECT_LENGTH);

  for (let round = 0; round < ROUNDS; round++) {
    likeness.fill(-Infinity);
    for (let segment = 0; segment < SEGMENTS; segment++) {
      const centre =
        round === 0
          ? tokensAt + likeness.indexOf(Math.min(...likeness)) * TOKEN_BYTES
          : centresAt + segment * TOKEN_BYTES;
      claim(tokensAt, PATCHES, SUBJECT_LENGTH, centre, segment, labelsAt, likenessAt);
    }
    centres.fill(0);
    sumByLabel(tokensAt, PATCHES, SUBJECT_LENGTH, labelsAt, centresAt);
    normalise(centresAt, SEGMENTS, SUBJECT_LENGTH);
  }
  return { centres: centres.slice(), labels: kernel.bytes(labelsAt, PATCHES).slice() };
}

/** Makes the `regions` descriptor from the tokens of all patches, in reading order. */
export function encodeSegments(tokens: Float32Array): Uint8Array {
  const { centres, labels } = withKernel((kernel) => cluster(kernel, tokens));
  const bytes = new Uint8Array(REGIONS_BYTES);
  for (let segment = 0; segment < SEGMENTS; segment++) {
    // A segment without patches repeats one that has some, so that it can never match better than they do.
    const first = (labels.includes(segment) ? segment : labels[0]) * SUBJECT_LENGTH;
    for (let channel = 0; channel < SUBJECT_LENGTH; channel++) {
      if (centres[first + channel] > 0) bytes[(channel >> 3) * SEGMENTS + segment] |= 1 << (channel & 7);
    }
  }
  for (let at = 0; at < MAP_BYTES; at++) bytes[SIGN_BYTES + at] = labels[at] | (labels[MAP_BYTES + at] << 4);
  return bytes;
}

/** The token of each patch, scaled to length 1, from the model's output, which starts with the class token. */
export function patchTokens(output: Float32Array): Float32Array[] {
  return Array.from({ length: PATCHES }, (_, patch) =>
    toUnitLength(output.subarray((patch + 1) * SUBJECT_LENGTH, (patch + 2) * SUBJECT_LENGTH)),
  );
}

/** The segment of each patch. */
export function segmentMap(descriptor: Uint8Array): Uint8Array {
  const map = new Uint8Array(PATCHES);
  for (let at = 0; at < MAP_BYTES; at++) {
    map[at] = descriptor[SIGN_BYTES + at] & 15;
    map[MAP_BYTES + at] = descriptor[SIGN_BYTES + at] >> 4;
  }
  return map;
}

/** A segment's token, as -1 and 1. */
export function segmentSigns(descriptor: Uint8Array, segment: number): Float32Array {
  const signs = new Float32Array(SUBJECT_LENGTH);
  for (let channel = 0; channel < SUBJECT_LENGTH; channel++) {
    signs[channel] = (descriptor[(channel >> 3) * SEGMENTS + segment] >> (channel & 7)) & 1 ? 1 : -1;
  }
  return signs;
}
