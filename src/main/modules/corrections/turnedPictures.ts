// What a photo needs once it has been turned, where that cannot be left to indexing in the background.
import pMap from 'p-map';
import { isDue } from '../../indexing/describer.ts';
import { getPhotos } from '../../library/listing.ts';
import type { EngineContext } from '../context.ts';

/** A window waits for this many thumbnails, so that a search can start from them. Indexing makes all else. */
const THUMBNAILS_AWAITED = 8;

/** Notes how the photos lie. The function that it returns follows up on those that have been turned since. */
export function followTurns(context: EngineContext, ids: number[]): () => Promise<void> {
  const { db, derived, descriptors, libraryPaths, mode, pictures, workers } = context;
  const photos = getPhotos(db, mode === 'watch' ? ids.slice(0, THUMBNAILS_AWAITED) : ids);

  async function follow({ id, pictureKey }: (typeof photos)[number]): Promise<void> {
    const picture = pictures.resolve({ photoId: id });
    if (!(await derived.turnThumbnail(workers, picture.key)) || mode === 'watch') return;
    // Nothing indexes after a command, and the next search must still find the photo.
    for (const describer of derived.describers) {
      const [kind] = describer.kinds;
      const isWanted = isDue(describer, libraryPaths.models) && descriptors.stored({ key: pictureKey }, kind);
      if (isWanted && !describer.originalSide) await descriptors.of(picture, kind);
    }
  }

  return async () => {
    await pMap(photos, follow, { concurrency: 4 });
    if (mode === 'once') context.announce('descriptors');
  };
}
