// Names faces by the regions that other programs have written into a photo's file or sidecar.

import type { FaceRegion } from '../../../shared/metadata.ts';
import type { Db } from '../../library/db.ts';
import { lastNameOf } from '../../library/subpaths.ts';
import { coverage, pairUp, uprightRegion } from '../../media/faceRegions.ts';
import { untagIfAbsent } from './decisions.ts';
import { addFace, facesOf } from './faces.ts';
import type { Frame } from './geometry.ts';
import { makePersonWithTag, makeTagNamed, nameKey, TAGGED_BY } from './people.ts';

/** The names that the user has taken off the photo, or changed. Its file may still hold them. */
function withdrawnNames(db: Db, photoId: number): Set<string> {
  const names = (sql: string) => new Set(db.values<string>(sql, photoId).map(lastNameOf));
  return names("SELECT key FROM dismissed_keywords WHERE photo_id = ? AND key GLOB 'people/*'").difference(
    names("SELECT key FROM photo_tags JOIN tags ON id = tag_id WHERE photo_id = ? AND key GLOB 'people/*'"),
  );
}

/** Returns how many faces it named. A region that covers no face becomes one. */
export function importRegions(db: Db, photoId: number, frame: Frame, stated: FaceRegion[]): number {
  if (stated.length === 0) return 0;
  const withdrawn = withdrawnNames(db, photoId).add('');
  const regions = stated
    .filter(({ name }) => !withdrawn.has(nameKey(name)))
    .map((region) => ({ name: region.name, rect: uprightRegion(region, frame) }));
  const faces = facesOf(db, photoId).filter(({ seconds }) => seconds === null);
  const pairs = pairUp(regions, faces, (region, face) => coverage(region.rect, face.rect));
  let named = 0;
  for (const region of regions) {
    const face = pairs.get(region);
    // Two programs have each drawn their box around one face.
    if (face?.removed || (!face && faces.some(({ rect }) => coverage(region.rect, rect) > 0.5))) continue;
    const tagId = makeTagNamed(db, region.name, photoId);
    const personId = makePersonWithTag(db, tagId);
    if (face?.personId === personId || face?.rejected.includes(personId)) continue;
    const id = face?.id ?? addFace(db, { ...frame, photoId, rect: region.rect, drawn: 1 });
    db.run("UPDATE faces SET person_id = ?, look = NULL, decided_by = 'file' WHERE id = ?", personId, id);
    db.run(`INSERT OR IGNORE INTO photo_tags VALUES (?, ?, ${TAGGED_BY.file})`, photoId, tagId);
    if (face?.decidedBy) untagIfAbsent(db, [face]);
    named++;
  }
  if (named > 0) db.bump('marks');
  return named;
}
