// Matches photos to a track by their times.
import zoneAt from '@photostructure/tz-lookup';
import type { TrackMatch } from '../../../shared/contract/corrections.ts';
import { formatOffset, parseOffset } from '../../../shared/corrections.ts';
import { TesseraError } from '../../../shared/errors.ts';
import type { Position } from '../../../shared/places.ts';
import { localTime } from '../../media/metadata/localTime.ts';
import { nearest, positionAt, type TrackPoint } from './algorithm/track.ts';
import { type TimedPhoto, wallClockOf } from './timedPhotos.ts';

/** Zones change their offsets only at multiples of this. */
const QUARTER_HOUR_MS = 900_000;

/** Returns how far a camera's clock was ahead of UTC: as the user says, or the camera, or else as the track's zone was. */
function clockOffsets(points: TrackPoint[], zone: string | undefined): (photo: TimedPhoto) => number {
  if (zone !== undefined) {
    const { value, error } = parseOffset(zone);
    if (value === undefined) throw new TesseraError('invalid-input', error);
    return ({ offset, isUtc }) => (isUtc ? offset : undefined) ?? value * 1000;
  }
  const known = new Map<number, number>();
  function localOffsetAt(time: number): number {
    const start = time - (time % QUARTER_HOUR_MS);
    const { lat, lon } = nearest(points, start);
    const offset = known.get(start) ?? Date.parse(`${localTime(start, zoneAt(lat, lon)).slice(0, 19)}Z`) - start;
    known.set(start, offset);
    return offset;
  }
  return ({ time, offset }) => offset ?? localOffsetAt(time - localOffsetAt(time));
}

function spanOf(from: number, to: number): string {
  const [first, last] = [from, to].map((time) => wallClockOf(time).slice(0, 16).replace('T', ' '));
  if (first === last) return `at ${first}`;
  return `from ${first} to ${last.startsWith(first.slice(0, 10)) ? last.slice(11) : last}`;
}

/** `photos` are in order of time. Refuses a track that was not recorded while any of them was taken. */
export function matchTrack(
  photos: TimedPhoto[],
  points: TrackPoint[],
  { zone, replace }: { zone?: string; replace: boolean },
): TrackMatch & { positions: Map<number, Position> } {
  const timed = photos.filter(({ isTimed }) => isTimed);
  if (timed.length === 0)
    throw new TesseraError('invalid-input', 'None of the photos has a time of day to look up in the track.');
  const offsetOf = clockOffsets(points, zone);
  const onTrack = timed.flatMap((photo) => {
    const position = positionAt(points, photo.time - offsetOf(photo));
    return position ? { photo, position } : [];
  });
  const offset = offsetOf(onTrack[0]?.photo ?? { ...timed[0], time: points[0].time });
  const [from, to] = [points[0].time + offset, points[points.length - 1].time + offset];
  const usedZone = formatOffset(offset / 1000);
  if (onTrack.length === 0) {
    const taken = spanOf(timed[0].time, timed[timed.length - 1].time);
    const isInGap = timed.some(({ time }) => time > from && time < to);
    throw new TesseraError(
      'invalid-input',
      `The track does not overlap the photos. It was recorded ${spanOf(from, to)} (UTC${usedZone}), and they were taken ${taken}${isInGap ? ', in a gap of it' : ''}. Check the camera’s clock and time zone.`,
    );
  }
  const placed = onTrack.filter(({ photo }) => replace || !photo.gps);
  return {
    positions: new Map(placed.map(({ photo, position }) => [photo.id, position])),
    ...{ from: wallClockOf(from), to: wallClockOf(to), zone: usedZone, first: onTrack[0].position },
    placed: placed.length,
    alreadyPlaced: onTrack.filter(({ photo }) => photo.gps).length,
    offTrack: photos.length - onTrack.length,
  };
}
