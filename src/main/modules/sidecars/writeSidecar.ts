// Writes one photo's sidecar, after importing what other programs have put there.
import { isDeepStrictEqual } from 'node:util';
import { assertStillAtPath } from '../../indexing/identity/stillAtPath.ts';
import { leftBehindAfterWriting } from '../../library/leftBehind.ts';
import { importMarks } from '../../library/marks.ts';
import {
  applySidecarChange,
  compareSidecar,
  type FreshSidecar,
  type SidecarState,
  statementOf,
} from '../../library/sidecarStates.ts';
import type { EngineContext } from '../context.ts';
import { noteRegionsWritten, regionsToWrite } from '../people/index.ts';
import { mergeCorrections } from './corrections.ts';
import { mergeForSidecar, noteSidecarWritten } from './merge.ts';
import { dismissCurrentTags, shieldSidecarSharers } from './staleSidecars.ts';

interface Photo {
  id: number;
  hash: string;
  name: string;
  path: string;
  width: number;
  height: number;
  folder: { id: number; subpath: string };
}

function importSidecar({ db }: EngineContext, photo: Photo, sidecar: FreshSidecar): SidecarState {
  const { id, hash, name, folder } = photo;
  const change = compareSidecar(db, { id, hash, name, folderId: folder.id, subpath: folder.subpath }, sidecar);
  applySidecarChange(db, photo.id, change);
  importMarks(db, photo.id, statementOf(change.after));
  if (!isDeepStrictEqual(change.before, change.after)) db.bump('marks');
  return change.after;
}

/** Returns the conflicts, as sentences. */
export async function writeSidecarOf(context: EngineContext, photo: Photo): Promise<string[]> {
  const { db, workers } = context;
  await assertStillAtPath(context, photo.id);
  const found = await workers.run('readOwnSidecar', { photoPath: photo.path });
  const { before, merged } = db.write([], () => {
    const before = found ? importSidecar(context, photo, found) : undefined;
    dismissCurrentTags(db, [photo.id]);
    shieldSidecarSharers(db, [photo.id]);
    return { before, merged: mergeForSidecar(db, photo.id, before) };
  });

  const { rating, picked, keywords, droppedKeywords, conflicts } = merged;
  const lastRead = found && { bytes: found.bytes, modified: found.modified };
  const regions = regionsToWrite(context, photo, before?.metadata?.faces ?? []);
  const corrected = mergeCorrections(db, photo.id, before);
  const request = {
    photoPath: photo.path,
    rating,
    picked,
    keywords,
    lastRead,
    regions,
    corrections: corrected.toWrite,
  };
  const { replaced, ...written } = await workers.run('writeSidecar', request);
  const ratedAt = before?.metadata?.rating === rating ? before.ratedAt : 0;
  const leftBehind = before?.leftBehind ? leftBehindAfterWriting(before.leftBehind, written.metadata, keywords) : null;
  db.write([], () => {
    if (regions && written.metadata.faces) noteRegionsWritten(db, photo.id, regions, written.metadata.faces);
    noteSidecarWritten(db, photo.id, {
      ...written,
      subpath: photo.folder.subpath,
      problem: null,
      leftBehind,
      ratedAt,
      droppedKeywords,
      corrections: corrected.afterWriting(written.metadata, replaced),
    });
  });
  return [...conflicts, ...corrected.conflicts];
}
