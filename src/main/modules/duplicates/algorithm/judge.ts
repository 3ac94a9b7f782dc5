// Decides what two candidates are to each other.

import { type CropBox, isNested, isUntrimmed, UNTRIMMED } from '../../../compute/fingerprint/cropBox.ts';
import { comparerFor, type Difference, isWithin, type MiniaturePair } from '../../../compute/fingerprint/difference.ts';
import { isGrey, type Traits } from '../../../compute/fingerprint/fingerprint.ts';
import { FLIPPED, MIRRORED, TRANSPOSED } from '../../../compute/fingerprint/key.ts';
import { halvePlane, MINIATURE_SIDE } from '../../../compute/fingerprint/miniature.ts';
import { areOneFormat } from '../../../compute/fingerprint/twins.ts';
import type { CandidatePair } from './keyIndex.ts';
import { areComparable, areSameGeneration, areTwoExposures, type Shot } from './shots.ts';

export interface Link {
  first: number;
  second: number;
  /** `twins` are similar shots that nothing may join as copies. */
  relation: 'copy' | 'similar' | 'twins';
  /** Lower is closer. */
  distance: number;
}

/** A pair that the miniatures cannot settle. It is a copy if the thumbnails agree as well. */
export interface DoubtfulPair extends Omit<Link, 'relation'> {
  relation: 'doubtful';
  orientation: number;
  crop: CropBox;
  /** No edit is in sight that would excuse a difference. */
  isStrict: boolean;
  /** The first is in colour and the second is not. */
  losesColour: boolean;
  /** What it is if they do not agree. */
  otherwise: Link | undefined;
}

export interface PairEvidence {
  shot(id: number): Shot;
  traits(id: number): Traits;
  haveSamePixels(first: number, second: number): boolean;
  miniature(id: number): Uint8Array | undefined;
}

interface Side {
  shot: Shot;
  traits: Traits;
}

/** Retakes: the nearer in time, the less alike they need be. */
const RETAKES = [
  { seconds: 30, correlation: 0.62 },
  { seconds: 600, correlation: 0.8 },
];
export const MIN_RETAKE_CORRELATION = RETAKES[0].correlation;
/** In levels of mean colour. */
const RETAKE_TINT = 10;
/** Photos taken further apart are compared only from here on. */
const SAME_VIEW = 0.95;

const SAME_TONES = 3;
/** From here on, a pair whose tones differ is also tried untrimmed. */
const RETONED_CORRELATION = 0.9;
const ROUGH_MISFIT = 0.7;
const SURE = { residue: 0.125, worstBlock: 2.5 };
const POSSIBLE = { residue: 0.4, worstBlock: 6, recolouring: 12 };
const SIMILAR = { residue: 0.48, recolouring: 10 };
/** How far a measured edge can be off, as a share of the side: usually, in a faint picture, and after a strong change of tone. */
const EDGE_ERROR = { usual: 0.012, moved: 0.025, retoned: 0.05 };
/** With fewer, as a moon in the night has, some trimming would make any such picture fit any other. */
const MIN_DETAIL_TO_TRIM = 80;

/** The orientation that undoes another. */
function inverse(orientation: number): number {
  const isQuarterTurn = orientation === TRANSPOSED + MIRRORED || orientation === TRANSPOSED + FLIPPED;
  return isQuarterTurn ? orientation ^ (MIRRORED + FLIPPED) : orientation;
}

/** Colour can explain grey, and a dark picture one whose highlights are burnt out, but not the other way round. */
function explainsBetter(a: Traits, b: Traits): boolean {
  const oneIsGrey = Math.max(a.saturation, b.saturation) > 2 * Math.min(a.saturation, b.saturation) + 1;
  return oneIsGrey ? a.saturation > b.saturation : a.brightness <= b.brightness;
}

/** In levels. */
function toneChange(a: Traits, b: Traits): number {
  return Math.abs(a.brightness - b.brightness) + Math.abs(a.saturation - b.saturation);
}

function isRetake(a: Side, b: Side, correlation: number): boolean {
  if (a.shot.captured === null || b.shot.captured === null) return false;
  const apart = Math.abs(a.shot.captured - b.shot.captured);
  const tint = Math.hypot(a.traits.blue - b.traits.blue, a.traits.red - b.traits.red);
  return tint <= RETAKE_TINT && RETAKES.some((retake) => apart <= retake.seconds && correlation >= retake.correlation);
}

function mayBeCopy(a: Side, b: Side, difference: Difference): boolean {
  const { crop } = difference;
  if (!isWithin(difference, POSSIBLE)) return false;
  if (
    Math.max(a.traits.detailCells, b.traits.detailCells) < MIN_DETAIL_TO_TRIM &&
    (a.traits.isPlain || b.traits.isPlain)
  )
    return isUntrimmed(crop, EDGE_ERROR.moved);
  return isNested(crop, EDGE_ERROR.retoned);
}

export class Judge {
  readonly #evidence: PairEvidence;
  readonly #rough = comparerFor(MINIATURE_SIDE / 2);
  readonly #fine = comparerFor(MINIATURE_SIDE);
  /** Only the brightness is fitted at half size. */
  readonly #halves = [0, 1].map(() => new Uint8Array(MINIATURE_SIDE ** 2 / 4));
  /** By both pictures' keys and the orientation. Null where they do not line up. */
  #differences = new Map<string, Difference | null>();
  #earlier = new Map<string, Difference | null>();

  constructor(evidence: PairEvidence) {
    this.#evidence = evidence;
  }

  relate(candidate: CandidatePair): Link | DoubtfulPair | undefined {
    const { shot, traits, haveSamePixels } = this.#evidence;
    let { first, second, orientation } = candidate;
    if (!explainsBetter(traits(first), traits(second)))
      [first, second, orientation] = [second, first, inverse(orientation)];
    const [a, b] = [first, second].map((id) => ({ shot: shot(id), traits: traits(id) }));
    if (!areComparable(a.shot, b.shot)) return undefined;

    const similar: Link = { first, second, relation: 'similar', distance: 1 - candidate.correlation };
    const retake = orientation === 0 && isRetake(a, b, candidate.correlation) ? similar : undefined;
    const twoExposures = areTwoExposures(a.shot, b.shot);
    if (twoExposures && (retake || candidate.correlation < SAME_VIEW)) return retake;

    const isRetoned = toneChange(a.traits, b.traits) > SAME_TONES;
    const mayMislead = isRetoned && candidate.correlation >= RETONED_CORRELATION;
    const difference = this.#rememberedDifference(a.shot, b.shot, orientation, mayMislead);
    if (!difference) return retake;

    const { crop, residue } = difference;
    // Pages and screenshots share their layout without being shots of one thing.
    const isPlain = a.traits.isPlain || b.traits.isPlain;
    const isUpright = orientation === 0;
    // Trimming leaves fewer pixels. As many pixels of another view are the camera's doing.
    const isReframed =
      isUpright && areOneFormat(a.shot, b.shot) && !isUntrimmed(crop, EDGE_ERROR[isRetoned ? 'retoned' : 'moved']);
    const isUnedited = !isRetoned && isUntrimmed(crop, EDGE_ERROR.usual);
    const isTwin = isUpright && isUnedited && areSameGeneration(a.shot, b.shot) && !haveSamePixels(first, second);
    let otherwise = !isPlain && isWithin(difference, SIMILAR) ? similar : retake;
    if (otherwise && (isReframed || isTwin)) otherwise = { ...otherwise, relation: 'twins' };
    if (twoExposures || isTwin || !mayBeCopy(a, b, difference)) return otherwise;

    const copy: Link = { first, second, relation: 'copy', distance: residue };
    // A miniature cannot show the words on a page, but two pages are not captured in one second.
    const isMiniatureEnough = !isPlain || (a.shot.captured !== null && b.shot.captured !== null);
    if (isMiniatureEnough && !isReframed && isWithin(difference, SURE) && isNested(crop, EDGE_ERROR.usual)) return copy;
    const [isStrict, losesColour] = [isUnedited || isReframed, !isGrey(a.traits) && isGrey(b.traits)];
    return { ...copy, relation: 'doubtful', orientation, crop, isStrict, losesColour, otherwise };
  }

  /** Drops the comparisons that no pair has needed since the last call. */
  forgetUnused(): void {
    [this.#earlier, this.#differences] = [this.#differences, new Map()];
  }

  #rememberedDifference(a: Shot, b: Shot, orientation: number, mayMislead: boolean): Difference | null {
    const key = [a.pictureKey, b.pictureKey, orientation].join();
    let difference = this.#earlier.get(key);
    if (difference === undefined) {
      const [first, second] = [this.#evidence.miniature(a.id), this.#evidence.miniature(b.id)];
      if (!first || !second) return null;
      difference = this.#difference({ first, second, orientation }, mayMislead) ?? null;
    }
    this.#differences.set(key, difference);
    return difference;
  }

  /** At half the size first, which is quick to turn most pairs away and finds larger shifts. */
  #difference(pair: MiniaturePair, mayMislead: boolean): Difference | undefined {
    const first = halvePlane(pair.first, MINIATURE_SIDE, this.#halves[0]);
    const second = halvePlane(pair.second, MINIATURE_SIDE, this.#halves[1]);
    const rough = this.#rough.fit({ first, second, orientation: pair.orientation }, UNTRIMMED);
    const fitted = rough && rough.misfit <= ROUGH_MISFIT ? this.#fine.compare(pair, rough.crop) : undefined;
    if (!mayMislead || (fitted && isWithin(fitted, SURE))) return fitted;
    // Burnt-out highlights and lost colours look to the fit like edges that have moved.
    const untrimmed = this.#fine.compareUntrimmed(pair);
    return fitted && fitted.residue < untrimmed.residue ? fitted : untrimmed;
  }
}
