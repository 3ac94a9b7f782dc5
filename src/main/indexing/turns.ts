// A turn that the user gave a photo holds through an edit of its file, unless the editor has turned the picture itself.
import { liesTheSameWay } from '../compute/fingerprint/samePicture.ts';
import { correctionsOf, revertCorrections, saveCorrection } from '../library/corrections.ts';
import type { Db } from '../library/db.ts';

type Fingerprint = () => Uint8Array | undefined;

/** Is given the picture before and after an edit. */
export function turnHolds(fingerprints: [Fingerprint, Fingerprint]): boolean {
  const [before, after] = fingerprints.map((fingerprint) => fingerprint());
  return !before || !after || liesTheSameWay(before, after);
}

/** `toId` is the photo as it is after the edit, and may be `fromId`. */
export function carryTurn(db: Db, fromId: number, toId: number, fingerprints: [Fingerprint, Fingerprint]): void {
  const { turn } = correctionsOf(db, fromId);
  if (turn === undefined) return;
  const holds = turnHolds(fingerprints);
  if (fromId === toId && !holds) revertCorrections(db, [[toId, 'turn']]);
  if (holds && correctionsOf(db, toId).turn === undefined) saveCorrection(db, toId, 'turn', turn);
}
