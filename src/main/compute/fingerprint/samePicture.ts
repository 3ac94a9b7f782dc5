// Whether two fingerprints show one picture, even turned, trimmed or brightened. A fingerprint is a photo's miniature,
// at its stored size or halved.

import { type CropBox, isNested } from './cropBox.ts';
import { comparerFor } from './difference.ts';
import { halvePlane, MINIATURE_SIDE } from './miniature.ts';

/** `unchanged` is at most reduced or compressed again. */
export type Resemblance = 'unchanged' | 'edited' | 'different';

const HALF_SIDE = MINIATURE_SIDE / 2;
/** A byte of brightness for each cell, and two of colour for each four. */
const BYTES_PER_CELL = 1.5;
const HALVED_BYTES = BYTES_PER_CELL * HALF_SIDE ** 2;

/** Residues. Unrelated photos stay above 0.55 at the stored size, and above 0.33 at half of it. */
const MAX_EDITED = { [MINIATURE_SIDE]: 0.48, [HALF_SIDE]: 0.3 };
const MAX_UNCHANGED = 0.08;
/** Straightening draws the fitted edges this far off. Beyond it, each picture shows what the other lacks. */
const MAX_EDGE_ERROR = 0.04;

/** A fit converges from about a tenth of a side away, so it starts from the usual crops. */
const SPANS = [
  [0, 1],
  [0.12, 0.88],
  [0.22, 0.78],
  [0, 0.8],
  [0.2, 1],
];
const STARTS = SPANS.flatMap(([left, right]) => SPANS.map(([top, bottom]): CropBox => [left, top, right, bottom]));
const ORIENTATIONS = [0, 1, 2, 3, 4, 5, 6, 7];

export function halveMiniature(fingerprint: Uint8Array): Uint8Array {
  if (fingerprint.length === HALVED_BYTES) return fingerprint;
  const half = new Uint8Array(HALVED_BYTES);
  let start = 0;
  for (const side of [MINIATURE_SIDE, HALF_SIDE, HALF_SIDE]) {
    halvePlane(fingerprint.subarray(start), side, half.subarray(start / 4));
    start += side ** 2;
  }
  return half;
}

/** The part of `whole` that fits `part` best, and the orientation in which it does. */
function bestFit(whole: Uint8Array, part: Uint8Array) {
  const [first, second] = [whole, part].map(halveMiniature);
  const fits = ORIENTATIONS.flatMap((orientation) =>
    STARTS.flatMap((start) => {
      const fit = comparerFor(HALF_SIDE).fit({ first, second, orientation }, start);
      return fit && isNested(fit.crop, MAX_EDGE_ERROR) ? { ...fit, orientation } : [];
    }),
  );
  return fits.sort((a, b) => a.misfit - b.misfit).at(0);
}

/** Of a picture and an edit of it: whether the edit has neither turned nor mirrored it. */
export function liesTheSameWay(before: Uint8Array, after: Uint8Array): boolean {
  const fits = [bestFit(before, after), bestFit(after, before)].flatMap((fit) => fit ?? []);
  return !fits.sort((a, b) => a.misfit - b.misfit).at(0)?.orientation;
}

export function resemblanceOf(before: Uint8Array, after: Uint8Array): Resemblance {
  const [a, b] = before.length === after.length ? [before, after] : [before, after].map(halveMiniature);
  const side = Math.sqrt(a.length / BYTES_PER_CELL);
  const comparer = comparerFor(side);
  const untrimmed = ORIENTATIONS.map((orientation) => comparer.compareUntrimmed({ first: a, second: b, orientation }));
  const isToned = Math.abs(a.reduce((sum, level, at) => sum + level - b[at], 0)) > a.length;
  if (untrimmed[0].residue <= MAX_UNCHANGED && !isToned) return 'unchanged';

  const isTrimmingOf = (first: Uint8Array, second: Uint8Array) => {
    const fit = bestFit(first, second);
    const difference = fit && comparer.compare({ first, second, orientation: fit.orientation }, fit.crop);
    return difference !== undefined && difference.residue <= MAX_EDITED[side];
  };
  // An editor can also give back what it had cropped.
  const isEdit =
    untrimmed.some(({ residue }) => residue <= MAX_EDITED[side]) || isTrimmingOf(a, b) || isTrimmingOf(b, a);
  return isEdit ? 'edited' : 'different';
}
