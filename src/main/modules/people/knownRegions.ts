// Which face each of a photo's regions stands for. This is the base of every merge between the two.
import type { FaceRegion } from '../../../shared/metadata.ts';
import { type Db, EACH } from '../../library/db.ts';
import { covers, uprightRegion } from '../../media/faceRegions.ts';
import { facesOf, rectIn } from './faces.ts';
import type { Frame } from './geometry.ts';
import { nameKey } from './people.ts';

/** Programs write the same box with more digits or fewer. */
const keyOf = ({ name, rect }: FaceRegion) => `${rect.map((value) => value.toFixed(3))} ${nameKey(name)}`;

/** Returns a look-up of the id of a region's face, which gives nothing for a region that is new or has changed. */
export function knownRegions(db: Db, photoId: number): (region: FaceRegion) => number | undefined {
  const sql = 'SELECT region, face_id FROM known_regions WHERE photo_id = ?';
  const faceIds = new Map(db.tuples<[string, number]>(sql, photoId));
  return (region) => faceIds.get(keyOf(region));
}

export function noteRegion(db: Db, photoId: number, region: FaceRegion, faceId: number): void {
  db.run('REPLACE INTO known_regions VALUES (?, ?, ?)', photoId, keyOf(region), faceId);
}

export function forgetRegionsExcept(db: Db, photoId: number, regions: FaceRegion[]): void {
  const keys = JSON.stringify(regions.map(keyOf));
  db.run(`DELETE FROM known_regions WHERE photo_id = ? AND region NOT IN ${EACH}`, photoId, keys);
}

/** Those whose face has since been given to someone else, or has left its place by an edit of the photo. */
export function outdatedRegions(db: Db, photoId: number, frame: Frame, regions: FaceRegion[]): FaceRegion[] {
  if (regions.length === 0) return [];
  const faceIdOf = knownRegions(db, photoId);
  const faces = new Map(facesOf(db, photoId).map((face) => [face.id, face]));
  const tagKeyOf = (personId: number | null) =>
    db.value<string>('SELECT key FROM people JOIN tags ON tags.id = tag_id WHERE people.id = ?', personId);
  return regions.filter((region) => {
    const id = faceIdOf(region);
    const face = faces.get(id ?? 0);
    if (!face) return id !== undefined;
    const rect = rectIn(frame, face);
    if (rect && !covers(uprightRegion(region, frame), rect)) return true;
    return !`/${tagKeyOf(face.personId) ?? ''}`.endsWith(`/${nameKey(region.name)}`);
  });
}
