import type { RegionsToWrite } from '../../media/faceRegions.ts';
import type { Size } from '../../media/size.ts';
import type { EngineContext } from '../context.ts';
import { FACES } from './algorithm/descriptor.ts';
import { FACE_COLUMNS, frameOf, rectIn, selectFaces } from './faces.ts';
import { nameOf } from './people.ts';

/** A photo's faces, for its sidecar. Nothing until they have been looked for, so that other programs' regions are left as they are. */
export function regionsToWrite({ db, derived }: EngineContext, photo: Size & { id: number }): RegionsToWrite | null {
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
      return rect ? { rect, name: nameOf(face.path), refused } : [];
    }),
  };
}
