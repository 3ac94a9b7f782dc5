// Tells a page or a screenshot from a photo, by its blocks of brightness in the order of reading.

/** In the units of a block's detail, which is eight times its standard deviation. */
const BLANK_DETAIL = 8;
const INKED_DETAIL = 24;
/** Ink that covers a share p of a block spreads its values √((1 − p) / p) times as far as it moves their mean. */
const STROKE_SPREAD = 0.5;
const PAGE = { blankShare: 0.25, strokeShare: 0.8 };

export class PageDetector {
  /** The tone of the last blank block. */
  #paper = Number.NaN;
  #blocks = 0;
  #blank = 0;
  #inked = 0;
  #strokes = 0;

  add(mean: number, detail: number): void {
    this.#blocks++;
    if (detail < BLANK_DETAIL) {
      this.#blank++;
      this.#paper = mean;
    } else if (detail > INKED_DETAIL) {
      this.#inked++;
      if (detail / 8 > STROKE_SPREAD * Math.abs(mean - this.#paper)) this.#strokes++;
    }
  }

  /** Much of it is blank, and most of the rest is thin strokes. */
  get isPage(): boolean {
    return this.#blank > PAGE.blankShare * this.#blocks && this.#strokes > PAGE.strokeShare * this.#inked;
  }
}
