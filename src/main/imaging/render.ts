import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Sharp } from 'sharp';
import type { Metadata } from '../../shared/metadata.ts';
import { withPicture } from './openPicture.ts';
import { develop } from './pipeline.ts';
import { replaceFile } from './replaceFile.ts';
import { areaOf, longSideOf, scaled } from './size.ts';

export interface RenderRequest {
  path: string;
  outputPath: string;
  /** Never enlarges. */
  longSide?: number;
  forExport?: boolean;
}

/** Chromium holds four bytes for each pixel that it shows: half a gigabyte at this size. */
const MOST_PIXELS_SHOWN = 128_000_000;
const LONGEST_JPEG_SIDE = 65_500;

/** An export is for sharing: it keeps the date, camera and caption, and leaves out the place. */
function exifForExport({ takenAt, offset, camera, lens, caption }: Metadata) {
  const stated = (tags: Record<string, string | null | undefined>) =>
    Object.fromEntries(Object.entries(tags).filter((tag): tag is [string, string] => Boolean(tag[1])));
  const DateTimeOriginal = takenAt?.replaceAll('-', ':').replace('T', ' ');
  return {
    IFD0: stated({ Model: camera, ImageDescription: caption }),
    IFD2: stated({ DateTimeOriginal, OffsetTimeOriginal: offset, LensModel: lens }),
  };
}

/** Gives a file that Chromium shows upright and in the right colours: the original if it can, or else a JPEG. */
export function renderPhoto(request: RenderRequest): Promise<{ mimeType: string; path: string }> {
  const { path, outputPath, longSide = Number.POSITIVE_INFINITY, forExport = false } = request;
  return withPicture(path, async (picture) => {
    const { size, mimeType, metadata } = picture;
    const shown = forExport ? 1 : Math.sqrt(MOST_PIXELS_SHOWN / areaOf(size));
    const scale = Math.min(1, shown, Math.min(longSide, LONGEST_JPEG_SIDE) / longSideOf(size));
    if (mimeType && scale === 1 && !forExport) return { mimeType, path };

    const source = await picture.source(scale);
    const exported = (image: Sharp) =>
      image.withIccProfile('srgb').withExif(exifForExport(metadata)).jpeg({ quality: 90 });
    // Chromium manages colour itself, and a wide-gamut screen then shows all of a Display P3 photo.
    const viewed = (image: Sharp) =>
      (typeof source.profile === 'string' ? image : image.keepIccProfile()).jpeg({
        quality: 93,
        chromaSubsampling: '4:4:4',
        optimiseCoding: false,
      });
    const encode = forExport ? exported : viewed;
    const { output } = await develop(source, scaled(size, scale), (image) => encode(image).toBuffer());
    mkdirSync(dirname(outputPath), { recursive: true });
    replaceFile(outputPath, output);
    return { mimeType: 'image/jpeg', path: outputPath };
  });
}
