import pMap from 'p-map';
import type { correctionsCalls } from '../../../shared/contract/corrections.ts';
import { getPhotos, pathOfPhoto } from '../../library/listing.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { applyCorrection } from './apply.ts';
import { correctionFor } from './request.ts';

/** A window waits for this many turned thumbnails, so that a search can start from them. Indexing makes the rest. */
const THUMBNAILS_AWAITED = 8;

export function correctionsHandlers(context: EngineContext): HandlersOf<typeof correctionsCalls> {
  const { db, derived, history, mode, workers } = context;

  return {
    async 'photos.correct'({ ids, ...request }) {
      const correction = correctionFor(request, (id) => pathOfPhoto(db, id));
      // A label is a mark, and spares the window a new listing.
      const isLabel = Object.keys(request).every((name) => name === 'label');
      const change = history.edit(isLabel ? ['marks'] : ['marks', 'photos'], () =>
        applyCorrection(db, ids, correction),
      );
      if (request.rotate || request.flip) {
        const turned = getPhotos(db, mode === 'watch' ? ids.slice(0, THUMBNAILS_AWAITED) : ids);
        await pMap(turned, ({ pictureKey }) => derived.turnThumbnail(workers, pictureKey), { concurrency: 4 });
      }
      return change;
    },
  };
}
