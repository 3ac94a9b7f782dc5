import { TesseraError } from '../../../shared/errors.ts';
import { replaceFile } from '../../disk/replaceFile.ts';
import { embeddedMovie } from '../formats/embeddedMovie.ts';
import { withPhotoFile } from '../photoFile.ts';
import { withVideo } from './video.ts';

/** Copies a Motion Photo's movie to a file of its own, which then plays like any video. */
export async function extractMovie({ path, outputPath }: { path: string; outputPath: string }) {
  await withPhotoFile(path, ({ bytes }) => {
    const movie = embeddedMovie(bytes);
    if (!movie) throw new TesseraError('unreadable', 'The photo no longer holds a movie.');
    replaceFile(outputPath, movie);
  });
  return withVideo(outputPath, {}, async ({ facts, orientation }) => ({ facts, orientation }));
}
