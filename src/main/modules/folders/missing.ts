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

    'missing.relink'({ id, photoId }) {
      const [photo] = getPhotos(db, [photoId]);
      const fileDate = db.value<string>('SELECT file_date FROM photos WHERE id = ?', photoId);
      let gainedSidecar = false;
      // A sidecar that had been taken for left behind is this photo's after all, and after an undo it no longer is.
      const followSidecar = () => {
        if (!gainedSidecar) return;
        // Reading never moves a photo without a capture time forward, so it would keep the sidecar's date.
        db.run('UPDATE photos SET file_date = ? WHERE id = ? AND captured_at IS NULL', fileDate ?? null, photoId);
        readAgain(db, [photo.pictureKey]);
      };
      const relink = () => {
        if (missingAmong(db, [id]).length === 0)
          throw new TesseraError('not-found', 'That photo is no longer missing.');
        if (!photo) throw new TesseraError('not-found', 'The photo that you chose is no longer in the library.');
        inheritMarks(db, id, photoId);
        clearMarks(db, [id]);
        gainedSidecar = inheritSidecars(db, id, photoId) > 0;
        followSidecar();
        return { changed: 1, label: `Gave the marks to ${photo.name}` };
      };
      return history.edit(['files', 'marks', 'photos'], relink, followSidecar);
    },

    'missing.forget': ({ ids }) =>
      history.edit(['marks', 'photos'], () => {
        const missing = missingAmong(db, ids);
        clearMarks(db, missing);
        return { changed: missing.length, label: `Forgot ${counted(missing.length, 'missing photo')}` };
      }),
  };
}
