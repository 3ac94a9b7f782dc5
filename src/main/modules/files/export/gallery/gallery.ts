// A web gallery: one page, beside a folder of photos and one of their thumbnails.
import { writeFile } from 'node:fs/promises';
import { scaled } from '../../../../media/size.ts';
import type { Destination } from '../destinations.ts';
import type { Converter } from '../outputs.ts';
import type { Plan } from '../writeShots.ts';
import { type GalleryItem, galleryPage } from './page.ts';

export const GALLERY_PAGE = 'index.html';

/** Sharp in the page's rows on a screen of double density. */
const THUMBNAIL_HEIGHT = 640;
const MAX_THUMBNAIL_WIDTH = 1920;

/** `longSide` is that of the photos, which a thumbnail must not show more of. */
export function gallery(title: string, convert: Converter, longSide: number | null, coverId?: number) {
  const items: (GalleryItem & { n: number })[] = [];

  const outputsOf: Plan['outputsOf'] = ({ files: [photo] }) => {
    const { width, height } = scaled(
      photo,
      Math.min(THUMBNAIL_HEIGHT / photo.height, MAX_THUMBNAIL_WIDTH / photo.width),
    );
    const whole = photo.kind === 'video' ? convert.video(photo) : convert.picture(photo);
    const thumbnail = convert.preview(photo, Math.min(Math.max(width, height), longSide ?? Number.POSITIVE_INFINITY));
    return [
      { ...whole, nameFor: (stem) => `photos/${whole.nameFor(stem)}` },
      // With the other's extension, since a photo and a video may share their name.
      { photo, content: thumbnail, nameFor: (stem) => `thumbnails/${whole.nameFor(stem).replace(/\.jpg$/, '')}.jpg` },
    ];
  };

  const onWritten: Plan['onWritten'] = ({ n, files: [photo] }, [file, thumbnail]) => {
    const { width, height, duration, takenAt, datePrecision, title, caption, creator, copyright } = photo;
    const { place, people } = convert.disclose(photo);
    const texts = { title, caption, credit: copyright ?? creator, place, people };
    items.push({
      n,
      file,
      thumbnail,
      aspect: width / height,
      isVideo: photo.kind === 'video',
      isCover: photo.id === coverId,
      duration,
      takenAt,
      datePrecision,
      ...texts,
    });
  };

  function finish(destination: Destination) {
    items.sort((a, b) => a.n - b.n);
    return destination.add(GALLERY_PAGE, (path) => writeFile(path, galleryPage(title, items)));
  }

  return { outputsOf, onWritten, finish };
}
