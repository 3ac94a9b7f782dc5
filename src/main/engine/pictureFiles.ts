import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { TesseraError } from '../../shared/errors.ts';
import { type PictureKind, reductionOf } from '../../shared/pictures.ts';
import { reasonFor } from '../../shared/reasons.ts';
import { getDetails, replacedOrientation } from '../library/listing.ts';
import type { EngineContext } from '../modules/context.ts';
import { loadIncomingThumbnails } from '../modules/ingest/index.ts';
import { facePicture } from '../modules/people/index.ts';
import { loadStreetTiles } from '../modules/places/index.ts';
import { loadVideoFiles } from '../modules/videos/index.ts';
import { previews } from './previews.ts';

export interface PictureFile {
  path: string;
  mimeType: string;
}

interface Original {
  path: string;
  /** Set where the user or a sidecar turns the photo. */
  orientation: number | null;
}

/** Enough for the viewer's photo, its neighbours, and a few steps back. */
const MAX_RENDERINGS = 24;

/** Finds the file behind each picture that the window asks for by id. */
export function pictureFiles(context: EngineContext): (kind: PictureKind, id: string) => Promise<PictureFile> {
  const { db, derived, pictures, libraryPaths, workers } = context;
  const renderings = new Map<string, Promise<PictureFile>>();
  const outputOf = (key: string) => join(libraryPaths.scratch, `${process.pid}-${key}`);
  const discard = (key: string) => {
    renderings.delete(key);
    // Housekeeping removes a file that is in use now.
    return rm(outputOf(key), { force: true }).catch(() => {});
  };
  context.onClose(() => Promise.all([...renderings.keys()].map(discard)));

  function originalOf(photoId: number): Original {
    const [photo] = getDetails(db, [photoId]);
    if (photo?.online === false) throw new TesseraError('offline', 'The drive with this photo is not connected.');
    if (!photo) throw new TesseraError('not-found', 'That photo is no longer in the library.');
    return { path: photo.path, orientation: replacedOrientation(photo) };
  }

  async function thumbnail(photoId: number): Promise<string> {
    const { key, thumbnail: path } = pictures.resolve({ photoId });
    if (!existsSync(path) && !(await derived.turnThumbnail(workers, key)))
      await workers.run('readPhoto', { ...originalOf(photoId), thumbnailsFolder: libraryPaths.newThumbnails });
    return path;
  }

  async function render({ path, orientation }: Original, key: string): Promise<PictureFile> {
    const { isJpegShownAsItIs } = await import('../media/shownAsItIs.ts');
    if (!orientation && (await isJpegShownAsItIs(path))) return { path, mimeType: 'image/jpeg' };
    await mkdir(libraryPaths.scratch, { recursive: true });
    return workers.run('renderPhoto', { path, orientation, outputPath: outputOf(key) });
  }

  async function fullSize(photoId: number): Promise<PictureFile> {
    const original = originalOf(photoId);
    const { path } = original;
    const { key } = pictures.resolve({ photoId });
    const earlier = await renderings.get(key)?.catch(() => undefined);
    if (earlier && [path, outputOf(key)].includes(earlier.path) && existsSync(earlier.path)) return earlier;
    const rendering = render(original, key);
    renderings.set(key, rendering);
    const [oldest] = renderings.keys();
    if (renderings.size > MAX_RENDERINGS) void discard(oldest);
    return rendering.catch((error) => {
      throw new TesseraError('unreadable', `${path}: ${reasonFor(error)}`);
    });
  }

  const findPreview = previews(context);
  async function preview(photoId: number, reduction: number): Promise<PictureFile> {
    const { key } = pictures.resolve({ photoId });
    return { path: await findPreview({ key, reduction, original: () => originalOf(photoId) }), mimeType: 'image/jpeg' };
  }

  return async (kind, id) => {
    if (kind === 'video' || kind === 'segment') {
      const files = context.shared(await loadVideoFiles());
      const [videoId, index] = id.split('-').map(Number);
      return kind === 'video' ? files.original(videoId) : files.segment(videoId, index);
    }
    const reduction = reductionOf(kind);
    if (reduction) return preview(Number(id), reduction);
    if (kind === 'face') return { path: await facePicture(context, Number(id)), mimeType: 'image/jpeg' };
    if (kind === 'incoming')
      return { path: await context.shared(await loadIncomingThumbnails())(id), mimeType: 'image/jpeg' };
    if (kind === 'tile')
      return { path: await context.shared(await loadStreetTiles()).fileOf(id), mimeType: 'image/png' };
    if (kind === 'full') return fullSize(Number(id));
    const path = kind === 'example' ? pictures.resolve({ outsideId: id }).thumbnail : await thumbnail(Number(id));
    return { path, mimeType: 'image/jpeg' };
  };
}
