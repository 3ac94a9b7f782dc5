// The movie of a live photo: the file that is stacked behind it, or a copy of the one inside it.
import { join } from 'node:path';
import type { PhotoDetails } from '../../../shared/contract/browse.ts';
import type { VideoFacts } from '../../../shared/metadata.ts';
import { touchCached } from '../../disk/trimCache.ts';
import { getDetails, replacedOrientation } from '../../library/listing.ts';
import { moviesOf } from '../../library/livePhotos.ts';
import { effectiveMetadataOf } from '../../library/metadata.ts';
import { pictureKeyOf } from '../../media/fileNames.ts';
import { changeBetween, composed } from '../../media/orientation.ts';
import type { EngineContext } from '../context.ts';
import { convertedCache } from './convertedCache.ts';

type Still = Omit<PhotoDetails, 'thumbnail'>;

interface Movie {
  path: string;
  /** Of the file that holds it. */
  hash: string;
  facts: VideoFacts;
  /** Its own. */
  orientation: number;
}

export function liveMovies(context: EngineContext) {
  const { db, derived, libraryPaths, workers } = context;
  const cache = context.shared(convertedCache);
  const extracted = new Map<string, Promise<Movie>>();
  const ownOrientation = (hash: string) => derived.content(hash)?.metadata.orientation ?? 1;

  function stacked({ id }: Still): Movie | undefined {
    const [movie] = getDetails(db, moviesOf(db, id));
    const facts = movie && effectiveMetadataOf(db, movie.id).video;
    return facts && { path: movie.path, hash: movie.hash, facts, orientation: ownOrientation(movie.hash) };
  }

  async function extract({ path, hash }: Still, earlier?: Promise<Movie>): Promise<Movie> {
    const outputPath = join(libraryPaths.converted, `${hash}.mp4`);
    const known = await earlier?.catch(() => undefined);
    if (known && (await touchCached(outputPath))) return known;
    const read = await cache.add(outputPath, () => workers.run('extractMovie', { path, outputPath }));
    return { ...read, path: outputPath, hash };
  }

  function embedded(still: Still): Promise<Movie> {
    const movie = extract(still, extracted.get(still.hash));
    extracted.set(still.hash, movie);
    return movie;
  }

  /** The movie turns with its still. */
  return async (still: Still) => {
    const { path, hash, facts, orientation: own } = stacked(still) ?? (await embedded(still));
    const turned = replacedOrientation(still);
    const orientation = turned && composed(own, changeBetween(ownOrientation(still.hash), turned));
    return { path, key: pictureKeyOf(hash, orientation), orientation, facts };
  };
}
