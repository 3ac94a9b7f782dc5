// Finds lines of type in a picture, from its blocks of brightness in the order of reading.

/** A block's detail is eight times its standard deviation. This leaves room for the grain of a scan. */
const BLANK_DETAIL = 36;
/** Ink that covers a share p of a block spreads its values √((1 − p) / p) times as far as it moves their mean. */
const [MIN_SPREAD, MAX_SPREAD] = [0.7, 3];
const SAME_PAPER_LEVELS = 4;
const MIN_LINE_BLOCKS = 4;
/** A page has a paragraph of lines, or little else. */
const PAGE = { blocks: 40, ofAll: 0.03, ofInked: 0.5 };

/** A row of blocks. A line is a run of blocks of thin strokes in one ink, with the same blank paper at both ends. */
class Row {
  lineBlocks = 0;
  #paper = Number.NaN;
  #run = 0;
  #shift = 0;
  #spread = 0;

  add(mean: number, detail: number): void {
    const shift = mean - this.#paper;
    if (detail < BLANK_DETAIL) {
      const isInked = Math.abs(this.#shift) > this.#spread / MAX_SPREAD;
      if (Math.abs(shift) < SAME_PAPER_LEVELS && this.#run >= MIN_LINE_BLOCKS && isInked) this.lineBlocks += this.#run;
      this.#paper = mean;
      this.#run = this.#shift = this.#spread = 0;
    } else if (detail / 8 > MIN_SPREAD * Math.abs(shift) && shift * Math.sign(this.#shift) > -SAME_PAPER_LEVELS / 2) {
      this.#run++;
      this.#shift += shift;
      this.#spread += detail / 8;
    } else this.#paper = Number.NaN;
  }
}

export class PageDetector {
  readonly #rows = [new Row(), new Row()];
  #blocks = 0;
  #inked = 0;

  /** Blocks come four to a tile: two of its upper row, then two of its lower. */
  add(mean: number, detail: number): void {
    if (detail >= BLANK_DETAIL) this.#inked++;
    this.#rows[(this.#blocks++ >> 1) & 1].add(mean, detail);
  }

  get isPage(): boolean {
    const lineBlocks = this.#rows[0].lineBlocks + this.#rows[1].lineBlocks;
    return lineBlocks > Math.min(Math.max(PAGE.blocks, PAGE.ofAll * this.#blocks), PAGE.ofInked * this.#inked);
  }
}
