// A page never scrolls, so that nobody says yes to what they have not seen.

const MIN_TILE_WIDTH = 140;
const MAX_TILE_WIDTH = 300;
const TILE_ASPECT = 1.4;
const HEADING_HEIGHT = 32;
const GAP = 6;
/** More questions than this at once are tiring, and the later ones would profit from the answers to the first. */
const MAX_DOUBTFUL = 24;
const DOUBTFUL_SHARE = 0.4;

export interface PageLayout {
  doubtful: number[];
  sure: number[];
  /** All that is on the page, row by row. */
  rows: number[][];
  columns: number;
  rowHeight: number;
}

const chunks = (ids: number[], size: number) =>
  Array.from({ length: Math.ceil(ids.length / size) }, (_, row) => ids.slice(row * size, (row + 1) * size));

interface Items {
  doubtful: readonly number[];
  sure: readonly number[];
}

interface Room {
  width: number;
  height: number;
}

/** As many of the first doubtful and sure items as fit, each kind in rows of its own. Few are shown larger. */
export function layOutPage(items: Items, room: Room): PageLayout {
  const most = Math.max(3, Math.floor(room.width / MIN_TILE_WIDTH));
  const densest = inColumns(most, items, room);
  for (let columns = Math.max(3, Math.ceil(room.width / MAX_TILE_WIDTH)); columns < most; columns++) {
    const larger = inColumns(columns, densest, room);
    if (larger.rows.flat().length === densest.rows.flat().length) return larger;
  }
  return densest;
}

function inColumns(columns: number, items: Items, { width, height }: Room): PageLayout {
  const room = height - HEADING_HEIGHT * (Number(items.doubtful.length > 0) + Number(items.sure.length > 0));
  const rowCount = Math.max(2, Math.round(room / (width / columns / TILE_ASPECT)));
  const doubtfulRows = Math.min(
    Math.ceil(MAX_DOUBTFUL / columns),
    Math.max(Math.round(DOUBTFUL_SHARE * rowCount), rowCount - Math.ceil(items.sure.length / columns)),
  );
  const doubtful = items.doubtful.slice(0, doubtfulRows * columns);
  const sure = items.sure.slice(0, (rowCount - Math.ceil(doubtful.length / columns)) * columns);
  const rows = [...chunks(doubtful, columns), ...chunks(sure, columns)];
  return { doubtful, sure, rows, columns, rowHeight: Math.max(0, room / rowCount - GAP) };
}

/** The item that a key moves to, or nothing for another key. */
export function destination({ rows }: PageLayout, from: number, key: string): number | undefined {
  const all = rows.flat();
  const row = rows.findIndex((ids) => ids.includes(from));
  const inRow = (ids = [from]) => ids[Math.min(rows[row].indexOf(from), ids.length - 1)];
  return {
    Left: all[all.indexOf(from) - 1] ?? from,
    Right: all[all.indexOf(from) + 1] ?? from,
    Up: inRow(rows[row - 1]),
    Down: inRow(rows[row + 1]),
    Home: all[0],
    End: all.at(-1),
  }[key];
}
