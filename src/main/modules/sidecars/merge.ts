// What to write into a sidecar: a three-way merge of what it held, what it holds now, and what changed in the library.
import { describeRating } from '../../../shared/plural.ts';
import { tagKey } from '../../../shared/tagPaths.ts';
import type { Db } from '../../library/db.ts';
import { type SidecarState, saveSidecarState, statementOf } from '../../library/sidecarStates.ts';
import { tagsOf } from '../../library/tags.ts';

export interface MergedMarks {
  rating: number;
  picked: boolean;
  keywords: string[];
  /** Where another program's change stays in the sidecar, although the library has it otherwise. */
  conflicts: string[];
  /** Of the sidecar's state, those that still matter. */
  droppedKeywords: string[];
}

function mergeRating(db: Db, photoId: number, state: SidecarState | undefined) {
  const [ours] = db.all<{ rating: number; at: number | null }>(
    'SELECT rating, rating_at AS at FROM photos WHERE id = ?',
    photoId,
  );
  const theirs = state ? statementOf(state).rating : null;
  if (!state || theirs === null || theirs === ours.rating || state.ratedAt <= (ours.at ?? 0))
    return { rating: ours.rating, conflicts: [] };
  const conflict = `Another program has since rated it ${describeRating(theirs)}. Rate it again to write ${describeRating(ours.rating)}.`;
  return { rating: theirs, conflicts: [conflict] };
}

/** `state` is that of the sidecar as it has just been read, if there is one. */
export function mergeForSidecar(db: Db, photoId: number, state: SidecarState | undefined): MergedMarks {
  const { rating, conflicts } = mergeRating(db, photoId, state);
  const tags = tagsOf(db, [photoId])(photoId).map(({ path }) => path);
  const dropped = new Set(state?.droppedKeywords);
  const { takenOut = [], written = [] } = Object.groupBy(tags, (path) =>
    dropped.has(tagKey(path)) ? 'takenOut' : 'written',
  );
  // The library has just imported all that the sidecar holds, so a keyword that it lacks was taken off here.
  return {
    rating,
    // It has two values, so a change on both sides is the same change.
    picked: db.value('SELECT picked FROM photos WHERE id = ?', photoId) === 1,
    keywords: written,
    conflicts: [
      ...conflicts,
      ...takenOut.map((path) => `Another program took the keyword “${path}” out of its sidecar.`),
    ],
    droppedKeywords: takenOut.map(tagKey),
  };
}

/** Also for the other photos that read this sidecar, so that none takes the change for another program's. */
export function noteSidecarWritten(db: Db, photoId: number, state: SidecarState): void {
  saveSidecarState(db, photoId, state);
  db.run(
    `UPDATE sidecars SET (bytes, modified, metadata, corrections) = (@bytes, @modified, @metadata, @corrections)
     WHERE name = @name AND subpath = @subpath AND photo_id IN (
       SELECT other.id FROM photos AS own CROSS JOIN photos AS other USING (folder_id, subpath, sort_key)
       WHERE own.id = @photoId AND other.id != own.id AND other.state = 'shown')`,
    {
      ...state,
      photoId,
      metadata: JSON.stringify(state.metadata),
      corrections: state.corrections && JSON.stringify(state.corrections),
    },
  );
}
