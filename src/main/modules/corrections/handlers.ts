import pMap from 'p-map';
import type { correctionsCalls } from '../../../shared/contract/corrections.ts';
import type { CheckedInput } from '../../../shared/contract/index.ts';
import { getPhotos, pathOfPhoto } from '../../library/listing.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { applyCorrection, applyPositions } from './apply.ts';
import { positionOffers } from './offers.ts';
import { correctionFor } from './request.ts';
import { withSavedRegionsFollowing } from './savedRegions.ts';
import { timedPhotos } from './timedPhotos.ts';

/** A window waits for this many turned thumbnails, so that a search can start from them. Indexing makes the rest. */
const THUMBNAILS_AWAITED = 8;

export function correctionsHandlers(context: EngineContext): HandlersOf<typeof correctionsCalls> {
  const { db, derived, history, mode, workers } = context;

  async function match({ ids, tracks, ...options }: CheckedInput<'tracks.match'>) {
    const [{ matchTrack }, points] = await Promise.all([import('./geotag.ts'), workers.run('readTracks', { tracks })]);
    return matchTrack(timedPhotos(db, ids), points, options);
  }

  return {
    async 'photos.correct'({ ids, ...request }) {
      const correction = correctionFor(request, (id) => pathOfPhoto(db, id));
      const correct = () => applyCorrection(db, ids, correction);
      const mayTurn = request.rotate || request.flip || request.revert?.includes('turn');
      // A label is a mark, and spares the window a new listing.
      const isLabel = Object.entries(request).every(([name, value]) => name === 'label' || value === undefined);
      const change = mayTurn
        ? history.edit(['marks', 'photos', 'searches'], () => withSavedRegionsFollowing(db, correct))
        : history.edit(isLabel ? ['marks'] : ['marks', 'photos'], correct);
      if (mayTurn) {
        const turned = getPhotos(db, mode === 'watch' ? ids.slice(0, THUMBNAILS_AWAITED) : ids);
        await pMap(turned, ({ pictureKey }) => derived.turnThumbnail(workers, pictureKey), { concurrency: 4 });
      }
      return change;
    },

    async 'tracks.match'(request) {
      const { positions, ...found } = await match(request);
      return found;
    },
    async 'photos.placeByTrack'(request) {
      const { positions, ...found } = await match(request);
      const place = () => applyPositions(db, positions, (photos) => `Placed ${photos} along the track`);
      return { ...found, ...history.edit(['marks', 'photos'], place) };
    },

    'positions.offers': ({ ids }) => positionOffers(db, ids),
    'photos.takeOfferedPositions': ({ ids }) =>
      history.edit(['marks', 'photos'], () => {
        const positions = new Map(positionOffers(db, ids).map(({ id, gps }) => [id, gps]));
        return applyPositions(db, positions, (photos) => `Set the place of ${photos}`);
      }),
  };
}
