// Where a recorded track was at a given moment.
import { type Position, wrapLongitude } from '../../../../shared/places.ts';

export interface TrackPoint extends Position {
  /** In milliseconds since 1970. */
  time: number;
}

const MINUTE_MS = 60_000;
/** Across a longer gap, nobody knows which way was taken. */
const MAX_GAP_MS = 30 * MINUTE_MS;
/** A logger that was paused and went on within about 200 m has stayed where it was, however long that took. */
const SAME_SPOT_DEGREES = 0.002;
/** So long before or after a point, it still stands for the place. */
const MAX_REACH_MS = 10 * MINUTE_MS;

/** The points on either side of a moment. Beyond an end, both are that end. `points` are in order of time. */
function around<Point extends { time: number }>(points: Point[], time: number): [Point, Point] {
  let [low, high] = [0, points.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (points[middle].time < time) low = middle + 1;
    else high = middle;
  }
  return [points[Math.max(0, low - 1)], points[Math.min(points.length - 1, low)]];
}

export function nearest<Point extends { time: number }>(points: Point[], time: number): Point {
  const [before, after] = around(points, time);
  return time - before.time < after.time - time ? before : after;
}

/** To about ten centimetres. */
const rounded = (degrees: number) => Number(degrees.toFixed(6));

export function positionAt(points: TrackPoint[], time: number): Position | undefined {
  const [before, after] = around(points, time);
  const [north, east] = [after.lat - before.lat, wrapLongitude(after.lon - before.lon)];
  const gap = after.time - before.time;
  if (gap > 0 && (gap <= MAX_GAP_MS || Math.hypot(north, east) <= SAME_SPOT_DEGREES)) {
    const share = (time - before.time) / gap;
    return { lat: rounded(before.lat + share * north), lon: rounded(wrapLongitude(before.lon + share * east)) };
  }
  const { lat, lon, time: at } = nearest(points, time);
  return Math.abs(at - time) <= MAX_REACH_MS ? { lat, lon } : undefined;
}
