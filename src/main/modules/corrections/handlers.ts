import type { correctionsCalls } from '../../../shared/contract/corrections.ts';
import type { CheckedInput } from '../../../shared/contract/index.ts';
import { pathOfPhoto } from '../../library/listing.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { applyCorrection, applyPositions } from './apply.ts';
import { positionOffers } from './offers.ts';
import { correctionFor } from './request.ts';
import { withSavedRegionsFollowing } from './savedRegions.ts';
import { timedPhotos } from './timedPhotos.ts';
import { followTurns } from './turnedPictures.ts';

export function correctionsHandlers(context: EngineContext): HandlersOf<typeof correctionsCalls> {
  const { db, history, workers } = context;

  async function match({ ids, tracks, ...options }: CheckedInput<'tracks.match'>) {
    const [{ matchTrack }, points] = await Promise.all([import('./geotag.ts'), workers.run('readTracks', { tracks })]);
    return matchTrack(timedPhotos(db, ids), points, options);
  }

  return {
    async 'photos.correct'({ ids, ...request }) {
      const correction = correctionFor(request, (id) => pathOfPhoto(db, id));
      const correct = () => applyCorrection(db, ids, correction);
      if (!request.rotate && !request.flip && !request.revert?.includes('turn')) {
        // A label is a mark, and spares the window a new listing.
        const isLabel = Object.entries(request).every(([name, value]) => name === 'label' || value === undefined);
        return history.edit(isLabel ? ['marks'] : ['marks', 'photos'], correct);
      }
      const followUp = followTurns(context, ids);
      const change = history.edit(['marks', 'photos', 'searches'], () => withSavedRegionsFollowing(db, correct));
      await followUp();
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
