// Decides from the blocks whether a picture is its reference, merely resized and compressed.
import { type Block, MEASURE, type Processing, TERMS } from './blocks.ts';
import { PageDetector } from './page.ts';

export interface Derivation {
  /** Resizing and compression explain every block. */
  isExplained: boolean;
  /** The mean error of the copy's terms, in steps: about a quarter after rounding. Null where they are not known. */
  rounding: number | null;
  /** What is left unexplained in the average block, as a share of what is allowed. */
  residue: number;
  /** How much lighter the copy is, in levels. */
  brightening: number;
  /** It shows lines of type, where resizing moves more ink than a changed comma does. */
  isPage: boolean;
}

/** What a block's excess may reach: a floor, and shares of its loss and of the detail nearby. */
const ALLOWED = {
  luma: { floor: 31, loss: 0.125, detail: 0.014, resizedDetail: 0.062 },
  colour: { floor: 17.5, loss: 0.45, detail: 0.17, resizedDetail: 0.17 },
};
/**
 * Another program's resizing shows in many blocks, and a changed digit in a few. So the worst block gets all of its
 * allowance only if the block of this rank needs a good part of its own.
 */
const OUTLIER = { rank: 24, base: 0.35, factor: 1.4 };
/** Two files of one size and quality differ by next to nothing, unless they show different things. */
const UNCHANGED = { worst: 0.4, residue: 0.025 };
/** Without compression, only two decoders' arithmetic may differ. */
const EXACT = 0.12;
/** How far the blocks of one range of tone may move on average, in levels. */
const DRIFT = { floor: 0.5, loss: 0.01, detail: 0.006, clipsAbove: 128 };
/** Four ranges of brightness, and the two signs of blue and of red. */
const TONES = 8;

export class Tally {
  readonly #processing: Processing;
  /** The largest shares of their allowance that blocks have taken, largest first. */
  readonly #worst = new Float64Array(OUTLIER.rank);
  readonly #tones = Array.from({ length: TONES }, () => ({ blocks: 0, drift: 0, allowed: 0, scatter: 0 }));
  readonly #page = new PageDetector();
  #blocks = 0;
  #squares = 0;
  #rounding = 0;
  #rounded = 0;

  constructor(processing: Processing) {
    this.#processing = processing;
  }

  /** No later block can change the verdict. */
  get hasFailed(): boolean {
    return this.#worst[0] > 1;
  }

  readonly add = ({ channel, measures, detailNearby }: Block): void => {
    const { resizing, steps } = this.#processing;
    const allowed = channel === 0 ? ALLOWED.luma : ALLOWED.colour;
    const [loss, detail, mean] = [measures[MEASURE.loss], measures[MEASURE.detail], measures[MEASURE.mean]];
    const forDetail = resizing === 'none' ? allowed.detail : allowed.resizedDetail;
    const share = measures[MEASURE.excess] / (allowed.floor + allowed.loss * loss + forDetail * detailNearby);
    this.#rank(share);
    this.#blocks++;
    this.#squares += share ** 2;

    // Rounding moves each block's mean by up to half a step: at random, except that a flat area moves as one.
    const step = steps[channel === 0 ? 0 : TERMS];
    const tone = this.#tones[channel === 0 ? Math.max(0, Math.min(3, mean >> 6)) : 2 + 2 * channel + Number(mean > 0)];
    // Resizing in linear light brightens fine detail, and ringing that is clipped at white darkens it.
    const ofDetail = resizing !== 'none' || mean > DRIFT.clipsAbove ? DRIFT.detail * detail : 0;
    tone.blocks++;
    tone.drift += measures[MEASURE.drift];
    tone.allowed += DRIFT.floor + DRIFT.loss * loss + ofDetail + (detail <= step ? step / 16 : 0);
    tone.scatter += (2 + step / 8) ** 2;
    if (channel > 0) return;
    this.#page.add(mean, detail);
    this.#rounding += measures[MEASURE.rounding];
    this.#rounded += measures[MEASURE.rounded];
  };

  #rank(share: number): void {
    const worst = this.#worst;
    let at = worst.length - 1;
    if (share <= worst[at]) return;
    for (; at > 0 && worst[at - 1] < share; at--) worst[at] = worst[at - 1];
    worst[at] = share;
  }

  /** `isSameQuality` says that the copy is compressed no harder, and in no other way, than the reference. */
  verdict(isSameQuality: boolean): Derivation {
    const { resizing, steps } = this.#processing;
    const worst = this.#worst[0];
    const residue = Math.sqrt(this.#squares / this.#blocks);
    const isWithinLimits = () => {
      if (resizing === 'none' && steps[0] === 0) return worst <= EXACT;
      if (resizing === 'none' && isSameQuality) return worst <= UNCHANGED.worst && residue <= UNCHANGED.residue;
      return worst <= Math.min(1, OUTLIER.base + OUTLIER.factor * this.#worst[OUTLIER.rank - 1]);
    };
    const keepsTones = this.#tones.every(
      ({ drift, allowed, scatter }) => Math.abs(drift) <= allowed + Math.sqrt(scatter),
    );
    const luma = this.#tones.slice(0, 4);
    return {
      isExplained: keepsTones && isWithinLimits(),
      rounding: this.#rounded > 0 ? this.#rounding / this.#rounded : null,
      residue,
      isPage: this.#page.isPage,
      brightening: luma.reduce((sum, { drift }) => sum + drift, 0) / luma.reduce((sum, { blocks }) => sum + blocks, 0),
    };
  }
}
