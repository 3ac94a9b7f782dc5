// Stores corrections for many photos, as one step of the history.

import { isDeepStrictEqual } from 'node:util';
import { batchesOf } from '../../../shared/batches.ts';
import type { Change } from '../../../shared/contract/organise.ts';
import type { CorrectedField, Corrections } from '../../../shared/corrections.ts';
import { precisionOf } from '../../../shared/photoDates.ts';
import type { Position } from '../../../shared/places.ts';
import { countedItems } from '../../../shared/plural.ts';
import {
  type FieldOfPhoto,
  type NewCorrection,
  revertCorrections,
  saveCorrections,
  storedCorrectionsOf,
} from '../../library/corrections.ts';
import type { Db } from '../../library/db.ts';
import { type FileMetadata, fileMetadataOf } from '../../library/metadata.ts';
import { withStackMembers } from '../../library/stacks.ts';
import { videoIds } from '../../library/videos.ts';
import { changeBetween } from '../../media/orientation.ts';

/** So many photos' long captions still fit in memory. */
const SAVED_AT_ONCE = 500;

/** A photo's value of every field. A date that is only guessed is none. */
type Values = Corrections & Required<Pick<Corrections, 'turn'>>;

/** What the file and its sidecars say. */
function fileValuesOf({ date, metadata }: FileMetadata): Values {
  const { orientation, ownOrientation, milliseconds = null, offset = null } = metadata;
  const { gps, placeInFile, title = null, caption = null, creator = null, copyright = null, label = null } = metadata;
  const isGuess = !metadata.takenAt || metadata.dateSource === 'modified';
  return {
    turn: orientation && ownOrientation ? changeBetween(ownOrientation, orientation) : 1,
    date: isGuess ? undefined : { takenAt: date.slice(0, 19), milliseconds, offset, precision: precisionOf(metadata) },
    // A place that the file only names is still one to remove.
    gps: gps ?? (placeInFile ? undefined : null),
    ...{ title, caption, creator, copyright, label },
  };
}

export interface Correction {
  revert?: readonly CorrectedField[];
  /** Gives a photo's new values. It may throw, and then no photo changes. */
  change(now: Values, id: number): Corrections;
  /** Is given "3 photos". */
  label(photos: string): string;
}

/** Returns the photos that change. */
function correctSome(db: Db, ids: number[], { revert = [], change }: Correction): Set<number> {
  const asked = revert.flatMap((field) => ids.map((id): FieldOfPhoto => [id, field]));
  const changed = new Set(revertCorrections(db, asked).map(([id]) => id));
  const correctionsOf = storedCorrectionsOf(db, ids);
  const toRevert: FieldOfPhoto[] = [];
  const toSave: NewCorrection[] = [];
  for (const photo of fileMetadataOf(db, ids)) {
    const { id } = photo;
    const file = fileValuesOf(photo);
    const now = { ...file };
    for (const { field, value } of correctionsOf(id)) Object.assign(now, { [field]: value });
    for (const [field, value] of Object.entries(change(now, id)) as [CorrectedField, unknown][]) {
      if (value === undefined) continue;
      if (!isDeepStrictEqual(value, now[field])) changed.add(id);
      // The same value is saved again: that makes it newer than another program's, which it then replaces in a sidecar.
      if (isDeepStrictEqual(value, file[field])) toRevert.push([id, field]);
      else toSave.push([id, field, JSON.stringify(value)]);
    }
  }
  revertCorrections(db, toRevert);
  saveCorrections(db, toSave);
  return changed;
}

/** The members of a stack are corrected with its cover, but not counted. */
export function applyCorrection(db: Db, ids: number[], correction: Correction): Change {
  const asked = new Set(ids);
  const changed: number[] = [];
  for (const batch of batchesOf(withStackMembers(db, ids), SAVED_AT_ONCE))
    changed.push(...correctSome(db, batch, correction).intersection(asked));
  const videos = new Set(changed).intersection(videoIds(db));
  return { changed: changed.length, label: correction.label(countedItems(changed.length, videos.size)) };
}

/** Gives each photo a position of its own, which the members of its stack take too. */
export function applyPositions(db: Db, positions: Map<number, Position>, label: Correction['label']): Change {
  const all = new Map([...positions].flatMap(([id, gps]) => withStackMembers(db, [id]).map((each) => [each, gps])));
  return applyCorrection(db, [...positions.keys()], { change: (_, id) => ({ gps: all.get(id) }), label });
}
