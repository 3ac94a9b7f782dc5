// Applies the rule of `edits.ts` in both directions: to a file that has arrived, and to a photo that has lost its file.

import { pixelChecksumOf } from '../../compute/fingerprint/pixelChecksum.ts';
import type { Db } from '../../library/db.ts';
import { detachPhoto, type StoredFile } from '../../library/files.ts';
import {
  getKnownPhoto,
  hasSomethingToPassOn,
  isHashKnown,
  type KnownPhoto,
  type PhotoIdentity,
  photosSharingAHint,
  wasEdited,
} from '../../library/lineage.ts';
import { inheritMarks } from '../../library/marks.ts';
import { importedFingerprint } from '../../library/missing.ts';
import { exactCaptureTime, inheritDate, setGone } from '../../library/photos.ts';
import { inheritSidecars } from '../../library/sidecarStates.ts';
import { pictureKeyOf } from '../../media/fileNames.ts';
import type { Decoded, Derived } from '../derived.ts';
import { carryTurn } from '../turns.ts';
import { MINIATURE, SUMMARY } from './describer.ts';
import { type Fingerprinted, hasLocationHint, hasSameCapture, isEditOf } from './edits.ts';

export interface Library {
  db: Db;
  derived: Derived;
}

/** Of the file as it is, whichever way a sidecar turns it. */
export function storedFingerprint({ db, derived }: Library, { id, hash }: { id?: number; hash: string }) {
  return derived.table(MINIATURE).get(pictureKeyOf(hash)) ?? importedFingerprint(db, id);
}

export function withFingerprint(library: Library, photo: PhotoIdentity & { id?: number }): Fingerprinted {
  // Release 0.1.0 kept the checksum only in the summary, and a file may change before it has been read again.
  const summary = photo.pixelChecksum === null && library.derived.table(SUMMARY).get(pictureKeyOf(photo.hash));
  const pixelChecksum = summary ? pixelChecksumOf(summary) : photo.pixelChecksum;
  return { ...photo, pixelChecksum, fingerprint: () => storedFingerprint(library, photo) };
}

export function identityOfDecoded(
  file: Pick<StoredFile, keyof StoredFile & keyof PhotoIdentity>,
  decoded: Decoded,
): PhotoIdentity {
  const { metadata, damaged, codedChecksum = null, ...content } = decoded.content;
  return {
    ...file,
    ...content,
    codedChecksum,
    hash: decoded.hash,
    capturedAt: exactCaptureTime(metadata),
    damaged: Number(damaged),
  };
}

/** For a file whose descriptors have not been saved. */
export function withDecodedFingerprint(file: Parameters<typeof identityOfDecoded>[0], decoded: Decoded): Fingerprinted {
  return { ...identityOfDecoded(file, decoded), fingerprint: () => decoded.descriptors?.[MINIATURE] };
}

/** The photo that a file is, where that is not simply the one with its bytes. `attached` had its path until now. */
export function recognise(
  library: Library,
  file: PhotoIdentity,
  attached: KnownPhoto | undefined,
): KnownPhoto | undefined {
  const { db } = library;
  // A trashed photo returns only as itself: an edit of the copy that was kept would match it too.
  const gone = photosSharingAHint(db, 'gone', file).filter(
    (photo) => !photo.trashed || photo.hash === file.hash || hasLocationHint(photo, file),
  );
  const candidates = [attached ?? [], gone].flat();
  if (candidates.length === 0) return undefined;
  const novelty = isHashKnown(db, file.hash) ? 'later' : 'new';
  // A half-written file becomes a photo of its own, and must not keep the whole file from the photo that it replaced.
  return candidates
    .sort((a, b) => a.damaged - b.damaged)
    .find((photo) => isEditOf(withFingerprint(library, photo), withFingerprint(library, file), novelty));
}

function isSuccessor(library: Library, photo: KnownPhoto, other: KnownPhoto): boolean {
  const isLater = other.foundAt > photo.foundAt;
  if (hasLocationHint(photo, other) && other.hash === photo.hash) return true;
  // A copy that the user has begun to treat as a photo of its own stays one.
  const isCopy = other.hash === photo.hash || !(hasLocationHint(photo, other) || hasSameCapture(photo, other));
  if (isCopy && (!isLater || wasEdited(library.db, other.id))) return false;
  return isEditOf(withFingerprint(library, photo), withFingerprint(library, other), isLater ? 'later' : 'peer');
}

/** Makes two photos one. The first is kept only for the saved searches that have it as an example. */
export function supersede(db: Db, fromId: number, toId: number): void {
  detachPhoto(db, fromId);
  setGone(db, fromId, 'superseded');
  inheritMarks(db, fromId, toId);
  inheritDate(db, fromId, toId);
  inheritSidecars(db, fromId, toId);
}

/** For a photo without a file: its marks pass to what it has become, if the library has that, and otherwise wait. */
export function retirePhoto(library: Library, id: number): void {
  const { db } = library;
  const photo = getKnownPhoto(db, id);
  if (!photo) return;
  const others = !photo.trashed && hasSomethingToPassOn(db, id) ? photosSharingAHint(db, 'shown', photo) : [];
  const successor = others.find((other) => other.id !== id && isSuccessor(library, photo, other));
  if (successor) {
    supersede(db, id, successor.id);
    carryTurn(db, id, successor.id, [
      () => storedFingerprint(library, photo),
      () => storedFingerprint(library, successor),
    ]);
  } else if (photo.state !== 'gone') setGone(db, id);
}
