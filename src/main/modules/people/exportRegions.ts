import type { FaceRegion } from '../../../shared/metadata.ts';
import type { Db } from '../../library/db.ts';
import { coverage, pairUp, type RegionsToWrite, uprightRegion } from '../../media/faceRegions.ts';
import type { Size } from '../../media/size.ts';
import type { EngineContext } from '../context.ts';
import { FACES } from './algorithm/descriptor.ts';
import { FACE_COLUMNS, frameOf, rectIn, selectFaces } from './faces.ts';
import { forgetRegionsExcept, noteRegion, outdatedRegions } from './knownRegions.ts';
import { nameKey, nameOf } from './people.ts';

/**
 * A photo's faces, for its sidecar, which now holds `stated`. Nothing until they have been looked for, so that other
 * programs' regions are left as they are.
 */
export function regionsToWrite(
  { db, derived }: EngineContext,
  photo: Size & { id: number },
  stated: FaceRegion[],
): RegionsToWrite | null {
  const faces = selectFaces<{ path: string | null; refused: string }>(
    db,
    `SELECT ${FACE_COLUMNS},
       (SELECT path FROM current_faces AS own JOIN tags ON tags.id = tag_id WHERE own.id = faces.id AND NOT untagged) AS path,
       (SELECT json_group_array(tags.path) FROM json_each(rejected) CROSS JOIN people ON people.id = value
          CROSS JOIN tags ON tags.id = tag_id) AS refused
     FROM faces WHERE photo_id = ? AND seconds IS NULL`,
    photo.id,
  );
  const frame = frameOf(db, photo.id);
  if (!frame || (faces.length === 0 && !derived.table(FACES).get(frame.pictureKey))) return null;
  return {
    orientation: frame.orientation,
    aspect: frame.aspect,
    size: { width: photo.width, height: photo.height },
    faces: faces.flatMap((face) => {
      const rect = rectIn(frame, face);
      const refused: string[] = JSON.parse(face.refused).map(nameOf);
      return rect ? { id: face.id, rect, name: nameOf(face.path), refused } : [];
    }),
    outdated: outdatedRegions(db, photo.id, frame, stated),
  };
}

/** So that reading them back does not pass for another program's word. `stated` is what the sidecar holds now. */
export function noteRegionsWritten(db: Db, photoId: number, written: RegionsToWrite, stated: FaceRegion[]): void {
  forgetRegionsExcept(db, photoId, stated);
  const pairs = pairUp(stated, written.faces, (region, { rect, name }) => {
    const share = coverage(uprightRegion(region, written), rect);
    return share > 0 && name && nameKey(name) === nameKey(region.name) ? share : 0;
  });
  for (const [region, { id }] of pairs) noteRegion(db, photoId, region, id);
}
