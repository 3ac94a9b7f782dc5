import { existsSync } from 'node:fs';
import type { missingCalls } from '../../../shared/contract/missing.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/plural.ts';
import { readAgain } from '../../library/files.ts';
import { getPhotos } from '../../library/listing.ts';
import { clearMarks, inheritMarks } from '../../library/marks.ts';
import { listMissing, missingAmong } from '../../library/missing.ts';
import { inheritSidecars } from '../../library/sidecarStates.ts';
import type { EngineContext, HandlersOf } from '../context.ts';

export function missingHandlers({ db, derived, history }: EngineContext): HandlersOf<typeof missingCalls> {
  return {
    'missing.list': () =>
      listMissing(db).map((photo) => ({ ...photo, hasThumbnail: existsSync(derived.thumbnail(photo.pictureKey)) })),

    'missing.relink': ({ id, photoId }) =>
      history.edit(['marks', 'photos'], () => {
        if (missingAmong(db, [id]).length === 0)
          throw new TesseraError('not-found', 'That photo is no longer missing.');
        const [photo] = getPhotos(db, [photoId]);
        if (!photo) throw new TesseraError('not-found', 'The photo that you chose is no longer in the library.');
        inheritMarks(db, id, photoId);
        clearMarks(db, [id]);
        // A sidecar that had been taken for left behind is this photo's after all.
        if (inheritSidecars(db, id, photoId) > 0) readAgain(db, [photo.pictureKey]);
        return { changed: 1, label: `Gave the marks to ${photo.name}` };
      }),

    'missing.forget': ({ ids }) =>
      history.edit(['marks', 'photos'], () => {
        const missing = missingAmong(db, ids);
        clearMarks(db, missing);
        return { changed: missing.length, label: `Forgot ${counted(missing.length, 'missing photo')}` };
      }),
  };
}
