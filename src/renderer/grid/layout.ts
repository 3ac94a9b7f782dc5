/** The space between photos, and between two groups that share a row. */
const GAP = 4;
const GROUP_GAP = 16;
export const SECTION_HEIGHT = 52;
export const LABEL_HEIGHT = 30;
export const PADDING = 16;

/** A row that fills this much of the width is stretched to fill it all. */
const NEARLY_FULL = 0.68;
/** Groups share a row as long as that shrinks it by no more than this. */
const MAX_SQUEEZE = 1.33;
/** The last rows of a group share its photos evenly, so that none is left short. */
const BALANCED_ROWS = 3;

/** Strips and the longest panoramas are cropped to these shapes, so that they stay large enough to see and click. */
const MIN_ASPECT = 0.4;
const MAX_ASPECT = 5;

export interface LayoutInput {
  /** Width over height, in thousandths. */
  aspects: ArrayLike<number>;
  width: number;
  rowHeight: number;
  /** The first photo of each run that starts a row under a heading, ascending. */
  sectionStarts: readonly number[];
  /** The first photo of each run that stays together under a small label, ascending. */
  groupStarts: readonly number[];
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The last position whose value is at most `value`, or 0. */
export function lastAtMost(ascending: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = ascending.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (ascending[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Justified rows. Groups too small for a row of their own stand side by side. */
export class GridLayout {
  readonly count: number;
  readonly height: number;
  readonly rowStarts: number[] = [];
  readonly rowTops: number[] = [];
  readonly rowHeights: number[] = [];
  readonly sectionTops: number[] = [];
  readonly #aspects: Float32Array;
  readonly #lefts: Uint16Array;
  readonly #widths: Uint16Array;
  readonly #startsGroup: Uint8Array;
  readonly #input: LayoutInput;
  #bottom = 0;

  constructor(input: LayoutInput) {
    const { aspects, sectionStarts, groupStarts } = input;
    this.#input = input;
    this.count = aspects.length;
    this.#aspects = new Float32Array(this.count);
    for (let index = 0; index < this.count; index++) {
      this.#aspects[index] = Math.min(MAX_ASPECT, Math.max(MIN_ASPECT, aspects[index] / 1000));
    }
    this.#lefts = new Uint16Array(this.count);
    this.#widths = new Uint16Array(this.count);
    this.#startsGroup = new Uint8Array(this.count);
    for (const start of groupStarts) this.#startsGroup[start] = 1;

    if (sectionStarts[0] !== 0 && groupStarts[0] !== 0) this.#bottom = PADDING;
    this.#layOutSection(0, sectionStarts[0] ?? this.count);
    sectionStarts.forEach((start, section) => {
      this.sectionTops.push(this.#bottom);
      this.#bottom += this.#startsGroup[start] ? SECTION_HEIGHT - 10 : SECTION_HEIGHT;
      this.#layOutSection(start, sectionStarts[section + 1] ?? this.count);
    });
    this.height = this.#bottom + PADDING;
  }

  rowOf(index: number): number {
    return lastAtMost(this.rowStarts, index);
  }

  rowAt(y: number): number {
    return lastAtMost(this.rowTops, y);
  }

  rowEnd(row: number): number {
    return this.rowStarts[row + 1] ?? this.count;
  }

  box(index: number, row = this.rowOf(index)): Box {
    return {
      left: this.#lefts[index],
      top: this.rowTops[row],
      width: this.#widths[index],
      height: this.rowHeights[row],
    };
  }

  /** The photo of a row that lies at or nearest to `x`. */
  nearestInRow(row: number, x: number): number {
    const start = this.rowStarts[row];
    return start + lastAtMost(this.#lefts.subarray(start, this.rowEnd(row)), x);
  }

  /** The photos that a rectangle touches. */
  within({ left, top, width, height }: Box): number[] {
    const touched: number[] = [];
    for (let row = this.rowAt(top); this.rowTops[row] <= top + height; row++) {
      if (this.rowTops[row] + this.rowHeights[row] < top) continue;
      for (let index = this.rowStarts[row]; index < this.rowEnd(row); index++) {
        if (this.#lefts[index] <= left + width && this.#lefts[index] + this.#widths[index] >= left) touched.push(index);
      }
    }
    return touched;
  }

  #gapBefore(index: number): number {
    return this.#startsGroup[index] ? GROUP_GAP : GAP;
  }

  #length(index: number): number {
    return this.#aspects[index] * this.#input.rowHeight + GAP;
  }

  #layOutSection(start: number, end: number): void {
    const { width } = this.#input;
    let rowStart = start;
    let filled = 0;
    for (let groupStart = start, groupEnd = start; groupStart < end; groupStart = groupEnd) {
      let groupWidth = 0;
      do groupWidth += this.#length(groupEnd++);
      while (groupEnd < end && !this.#startsGroup[groupEnd]);

      const joined = filled + groupWidth;
      if (joined > width * MAX_SQUEEZE || filled * joined > width * width) {
        this.#layOutRow(rowStart, groupStart);
        rowStart = groupStart;
        filled = 0;
      }
      filled += groupWidth + GROUP_GAP;
      if (groupWidth > width * MAX_SQUEEZE) {
        this.#layOutRows(groupStart, groupEnd, groupWidth);
        rowStart = groupEnd;
        filled = 0;
      }
    }
    this.#layOutRow(rowStart, end);
  }

  /** Breaks each row where its height comes nearest to the wanted one. `length` is that of all in a line. */
  #layOutRows(start: number, end: number, length: number): void {
    const { width } = this.#input;
    let left = length;
    for (let rowStart = start, rowEnd = start; rowStart < end; rowStart = rowEnd) {
      const rows = Math.max(1, Math.round(left / width + 0.1));
      const wanted = rows <= BALANCED_ROWS ? left / rows : width;
      let filled = this.#length(rowEnd++);
      while (rowEnd < end && filled * (filled + this.#length(rowEnd)) <= wanted * wanted)
        filled += this.#length(rowEnd++);
      this.#layOutRow(rowStart, rowEnd, true);
      left -= filled;
    }
  }

  #layOutRow(start: number, end: number, justify = false): void {
    if (start >= end) return;
    const { width, rowHeight } = this.#input;
    let aspects = 0;
    let gaps = 0;
    for (let index = start; index < end; index++) {
      aspects += this.#aspects[index];
      if (index > start) gaps += this.#gapBefore(index);
    }
    const justified = Math.max(1, width - gaps) / aspects;
    const height =
      justified <= rowHeight / NEARLY_FULL || (justify && justified < 2 * rowHeight) ? justified : rowHeight;
    let x = 0;
    for (let index = start; index < end; index++) {
      if (index > start) x += this.#gapBefore(index);
      this.#lefts[index] = Math.round(x);
      x += this.#aspects[index] * height;
      this.#widths[index] = Math.round(x) - this.#lefts[index];
    }
    if (this.#startsGroup[start]) this.#bottom += LABEL_HEIGHT;
    this.rowStarts.push(start);
    this.rowTops.push(this.#bottom);
    this.rowHeights.push(Math.round(height));
    this.#bottom += Math.round(height) + GAP;
  }
}
