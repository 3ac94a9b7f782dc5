import { TesseraError } from '../../../shared/errors.ts';
import type { VideoFacts } from '../../../shared/metadata.ts';
import { getDetails, replacedOrientation } from '../../library/listing.ts';
import { effectiveMetadataOf } from '../../library/metadata.ts';
import type { EngineContext } from '../context.ts';
import { liveMovies } from './liveMovies.ts';

export interface VideoSource {
  path: string;
  /** Names its conversion. */
  key: string;
  /** Set where it replaces the file's own. */
  orientation: number | null;
  facts: VideoFacts;
}

/** The file that plays for an item. */
export async function videoSourceOf(context: EngineContext, id: number): Promise<VideoSource> {
  const { db } = context;
  const [item] = getDetails(db, [id]);
  const facts = item && effectiveMetadataOf(db, id).video;
  if (!facts && !item?.live) throw new TesseraError('not-found', 'That video is no longer in the library.');
  if (!item.online) throw new TesseraError('offline', 'The drive with this video is not connected.');
  if (!facts) return context.shared(liveMovies)(item);
  return { path: item.path, key: item.pictureKey, orientation: replacedOrientation(item), facts };
}
