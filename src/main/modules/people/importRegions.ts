// Names faces by the regions that other programs have written into a photo's file or sidecar.

import type { FaceRegion } from '../../../shared/metadata.ts';
import type { Db } from '../../library/db.ts';
import { lastNameOf } from '../../library/subpaths.ts';
import { coverage, pairUp, uprightRegion } from '../../media/faceRegions.ts';
import { untagIfAbsent } from './decisions.ts';
import { addFace, facesOf } from './faces.ts';
import type { Frame } from './geometry.ts';
import { forgetRegionsExcept, knownRegions, noteRegion } from './knownRegions.ts';
import { makePersonWithTag, makeTagNamed, nameKey, TAGGED_BY } from './people.ts';

/** The names that the user has taken off the photo, or changed. Its file may still hold them. */
function withdrawnNames(db: Db, photoId: number): Set<string> {
  const names = (sql: string) => new Set(db.values<string>(sql, photoId).map(lastNameOf));
  return names("SELECT key FROM dismissed_keywords WHERE photo_id = ? AND key GLOB 'people/*'").difference(
    names("SELECT key FROM photo_tags JOIN tags ON id = tag_id WHERE photo_id = ? AND key GLOB 'people/*'"),
  );
}

/** The photo's tag that had this name before it was renamed or merged. */
function renamedTag(db: Db, photoId: number, name: string): number | undefined {
  const sql = `SELECT tag_id FROM photo_tags JOIN former_names USING (tag_id)
    WHERE photo_id = @photoId AND substr(key, -length(@end)) = @end`;
  return db.value(sql, { photoId, end: `/${nameKey(name)}` });
}

/** Takes the regions that are new or have changed, and returns how many faces they named. One that covers no face becomes one. */
export function importRegions(db: Db, photoId: number, frame: Frame, stated: FaceRegion[]): number {
  forgetRegionsExcept(db, photoId, stated);
  if (stated.length === 0) return 0;
  const [withdrawn, faceIdOf] = [withdrawnNames(db, photoId).add(''), knownRegions(db, photoId)];
  const regions = stated.flatMap((region) => {
    if (faceIdOf(region)) return [];
    const isWithdrawn = withdrawn.has(nameKey(region.name));
    const renamedId = isWithdrawn ? renamedTag(db, photoId, region.name) : undefined;
    return isWithdrawn && !renamedId ? [] : { region, renamedId, rect: uprightRegion(region, frame) };
  });
  const faces = facesOf(db, photoId).filter(({ seconds }) => seconds === null);
  const taken = new Set(stated.map(faceIdOf));
  const free = faces.filter(({ id }) => !taken.has(id));
  const pairs = pairUp(regions, free, (region, face) => coverage(region.rect, face.rect));
  let named = 0;
  for (const each of regions) {
    const [{ region, renamedId, rect }, face] = [each, pairs.get(each)];
    // Two programs have each drawn their box around one face.
    if (!face && faces.some((other) => coverage(rect, other.rect) > 0.5)) continue;
    const id = face?.id ?? addFace(db, { ...frame, photoId, rect, drawn: 1 });
    noteRegion(db, photoId, region, id);
    if (face?.removed) continue;
    const tagId = renamedId ?? makeTagNamed(db, region.name, photoId);
    const personId = makePersonWithTag(db, tagId);
    if (face?.personId === personId || face?.rejected.includes(personId)) continue;
    db.run("UPDATE faces SET person_id = ?, look = NULL, decided_by = 'file' WHERE id = ?", personId, id);
    db.run(`INSERT OR IGNORE INTO photo_tags VALUES (?, ?, ${TAGGED_BY.file})`, photoId, tagId);
    if (face?.decidedBy) untagIfAbsent(db, [face]);
    named++;
  }
  if (named > 0) db.bump('marks');
  return named;
}
