// A photo without a position is offered that of the photo taken nearest in time, as by a phone beside the camera.

import type { PositionOffer } from '../../../shared/contract/corrections.ts';
import { runsOf } from '../../../shared/runs.ts';
import { correctionsOf } from '../../library/corrections.ts';
import type { Db } from '../../library/db.ts';
import { nearest } from './algorithm/track.ts';
import { placedPhotosBetween, type TimedPhoto, timedPhotos } from './timedPhotos.ts';

const MAX_APART_MS = 15 * 60_000;

/** Their surroundings in time overlap, so that stretch of the library is read once for both. */
const areClose = (before: TimedPhoto, photo: TimedPhoto) => photo.time - before.time <= 2 * MAX_APART_MS;

export function positionOffers(db: Db, ids: number[]): PositionOffer[] {
  // Whoever has taken a position off a photo does not want it offered back.
  const wanting = timedPhotos(db, ids).filter(
    ({ id, isTimed, gps }) => isTimed && !gps && correctionsOf(db, id).gps !== null,
  );
  return runsOf(wanting, areClose).flatMap((run) => {
    const placed = placedPhotosBetween(db, run[0].time - MAX_APART_MS, run[run.length - 1].time + MAX_APART_MS);
    if (placed.length === 0) return [];
    return run.flatMap(({ id, time, offset }) => {
      const donor = nearest(placed, time);
      // Two clocks that read the same in different zones were not together.
      const zones = offset === undefined || donor.offset === undefined ? 0 : donor.offset - offset;
      const later = donor.time - time - zones;
      if (!donor.gps || Math.abs(later) > MAX_APART_MS) return [];
      return { id, gps: donor.gps, fromId: donor.id, secondsLater: Math.round(later / 1000) };
    });
  });
}
