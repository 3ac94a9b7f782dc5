// Grid clustering, and then a greedy merge of neighbours. One pass over the points is quick enough to do for each view.
import { mercatorX, mercatorY, TILE_SIZE } from '../../../../shared/mercator.ts';
import { type Area, isInArea, wrapLongitude } from '../../../../shared/places.ts';

export interface Points {
  ids: Int32Array;
  lat: Float64Array;
  lon: Float64Array;
  /** Mercator, which is too slow to work out for each view. */
  y: Float64Array;
}

export interface PointCluster {
  /** An index of the points. */
  cover: number;
  count: number;
  area: Area;
}

/** In pixels: a thumbnail and the gap beside it. */
export const SPACING = 72;
const CELL = SPACING / 2;

interface Cell extends PointCluster {
  /** Of the cover, in pixels. */
  x: number;
  y: number;
}

function extend(area: Area, south: number, west: number, north: number, east: number): void {
  if (south < area.south) area.south = south;
  if (west < area.west) area.west = west;
  if (north > area.north) area.north = north;
  if (east > area.east) area.east = east;
}

/** Longitudes run on past 180 here, so that a view across the date line is one piece. */
function fillCells(points: Points, allowed: Uint8Array, view: Area, zoom: number): Cell[] {
  const scale = TILE_SIZE * 2 ** zoom;
  const east = view.east < view.west ? view.east + 360 : view.east;
  const [top, bottom] = [mercatorY(view.north), mercatorY(view.south)];
  const [firstColumn, firstRow] = [mercatorX(view.west), top].map((at) => Math.floor((at * scale) / CELL));
  const columns = Math.floor((mercatorX(east) * scale) / CELL) - firstColumn + 1;
  const cells = new Map<number, Cell>();
  for (let point = 0; point < points.ids.length; point++) {
    const lat = points.lat[point];
    const lon = points.lon[point] < view.west ? points.lon[point] + 360 : points.lon[point];
    if (!allowed[points.ids[point]] || lon > east || points.y[point] < top || points.y[point] > bottom) continue;
    const x = mercatorX(lon) * scale;
    const y = points.y[point] * scale;
    const column = Math.floor(x / CELL);
    const row = Math.floor(y / CELL);
    const key = (row - firstRow) * columns + column - firstColumn;
    const cell = cells.get(key);
    if (cell) {
      cell.count++;
      extend(cell.area, lat, lon, lat, lon);
    } else {
      // The first photo is the cover at every zoom, so a thumbnail stays where it was as the map closes in.
      cells.set(key, { cover: point, count: 1, area: { south: lat, west: lon, north: lat, east: lon }, x, y });
    }
  }
  return [...cells.values()];
}

/** The photos in `view` that are `allowed`, by id. Covers are at least `SPACING` apart, across or down. */
export function clusterPoints(points: Points, allowed: Uint8Array, view: Area, zoom: number): PointCluster[] {
  const cells = fillCells(points, allowed, view, zoom).sort((a, b) => b.count - a.count || a.cover - b.cover);
  const world = TILE_SIZE * 2 ** zoom;
  const seeds: Cell[] = [];
  for (const cell of cells) {
    let nearest: Cell | undefined;
    let least = SPACING;
    for (const seed of seeds) {
      // A view of the whole world meets itself at its edges.
      const across = Math.abs(seed.x - cell.x);
      const distance = Math.max(Math.min(across, world - across), Math.abs(seed.y - cell.y));
      if (distance < least) [nearest, least] = [seed, distance];
    }
    if (nearest) {
      nearest.count += cell.count;
      const { south, west, north, east } = cell.area;
      const turn = 360 * Math.round((nearest.x - cell.x) / world);
      extend(nearest.area, south, west + turn, north, east + turn);
    } else seeds.push(cell);
  }
  const wrap = (lon: number) => (Math.abs(lon) > 180 ? wrapLongitude(lon) : lon);
  return seeds.map(({ cover, count, area }) => ({
    cover,
    count,
    area: { ...area, west: wrap(area.west), east: wrap(area.east) },
  }));
}

/** The smallest area around the photos. It leaves out the widest stretch of longitude that has none. */
export function extentOf(points: Points, allowed: Uint8Array, within?: Area): { count: number; area: Area | null } {
  const byDegree: Area[] = [];
  let count = 0;
  for (let point = 0; point < points.ids.length; point++) {
    if (!allowed[points.ids[point]]) continue;
    const lat = points.lat[point];
    const lon = points.lon[point];
    if (within && !isInArea(within, lat, lon)) continue;
    const degree = Math.floor(lon + 180);
    byDegree[degree] ??= { south: lat, west: lon, north: lat, east: lon };
    extend(byDegree[degree], lat, lon, lat, lon);
    count++;
  }
  const strips = byDegree.flat();
  if (count === 0) return { count, area: null };
  const gaps = strips.map(({ west }, at) => west - (strips.at(at - 1) as Area).east + (at === 0 ? 360 : 0));
  const first = gaps.indexOf(Math.max(...gaps));
  const area = {
    south: Math.min(...strips.map(({ south }) => south)),
    west: strips[first].west,
    north: Math.max(...strips.map(({ north }) => north)),
    east: (strips.at(first - 1) as Area).east,
  };
  return { count, area };
}
