import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { JpegOptions, Sharp } from 'sharp';
import type { Metadata } from '../../shared/metadata.ts';
import { replaceFile } from '../disk/replaceFile.ts';
import { type ExportEncoding, encodeForExport, MAX_SIDES } from './exportEncoding.ts';
import { tagJpeg } from './formats/jpegTagging.ts';
import { withPicture } from './openPicture.ts';
import { withOrientation } from './orientation.ts';
import { isOpaqueRaster, type OpenedImage, type PixelSource } from './picture.ts';
import { type Developed, develop, load } from './pipeline.ts';
import { MAX_PIXELS_SHOWN } from './shownAsItIs.ts';
import { areaOf, longSideOf, type Size, scaled, turned } from './size.ts';
import { withSource } from './withSource.ts';

export interface RenderRequest {
  path: string;
  outputPath: string;
  /** Never enlarges. */
  longSide?: number;
  /** For a preview: the factor by which to reduce the photo. The result is always a JPEG, and never moves. */
  reduction?: number;
  forExport?: boolean;
  /** Of a video: the time of the frame to give in place of its poster. */
  seconds?: number;
  /** Replaces the file's own. */
  orientation?: number | null;
  /** For an export: what the library holds, which is written in place of what the file says. */
  metadata?: Partial<Metadata>;
  /** For an export. By default it is a JPEG without marks or place. */
  encoding?: ExportEncoding;
}

const FULL_SIZE_QUALITY = { quality: 93, chromaSubsampling: '4:4:4' };
const PREVIEW_QUALITY = { quality: 88 };

/** A wide-gamut photo keeps its profile: Chromium manages colour, and a good screen then shows all of it. */
async function encodeForWindow(source: PixelSource, upright: Size, options: JpegOptions): Promise<Developed<Buffer>> {
  const { orientation, profile } = source;
  const encode = (image: Sharp, others?: JpegOptions) =>
    image.jpeg({ ...options, ...others, optimiseCoding: false }).toBuffer();
  const stored = turned(upright, orientation);
  // Decoders round a reduced size in their own ways, and a pixel is not worth resampling for.
  const isSized = Math.abs(source.size.width - stored.width) <= 1 && Math.abs(source.size.height - stored.height) <= 1;
  if (!isOpaqueRaster(source.input) || !isSized) {
    return develop(source, upright, (image) => encode(Buffer.isBuffer(profile) ? image.keepIccProfile() : image));
  }
  const jpeg = await encode(load(source.input), source.sharesChroma ? { chromaSubsampling: '4:2:0' } : {});
  return { output: tagJpeg(jpeg, orientation, Buffer.isBuffer(profile) ? profile : undefined), damaged: false };
}

/** Gives a file that Chromium shows upright and in the right colours: the original if it can, or else a JPEG. */
export function renderPhoto(request: RenderRequest): Promise<{ mimeType: string; path: string }> {
  const { path, outputPath, reduction, longSide = Number.POSITIVE_INFINITY, forExport = false } = request;
  const { encoding = {} } = request;
  const { format = 'jpeg' } = encoding;
  const render = async (opened: OpenedImage) => {
    const picture = withOrientation(opened, request.orientation);
    const { size, mimeType } = picture;
    const metadata = { ...picture.metadata, ...request.metadata };
    const shown = forExport ? 1 : Math.sqrt(MAX_PIXELS_SHOWN / areaOf(size));
    const scale = Math.min(1 / (reduction ?? 1), shown, Math.min(longSide, MAX_SIDES[format]) / longSideOf(size));
    if (mimeType && scale === 1 && !forExport && !reduction) return { mimeType, path };

    const upright = scaled(size, scale);
    const { output } = await withSource(picture, scale, { jpegPreview: !forExport }, (source) =>
      forExport
        ? develop(source, upright, (image) => encodeForExport(image, metadata, encoding))
        : encodeForWindow(source, upright, reduction ? PREVIEW_QUALITY : FULL_SIZE_QUALITY),
    );
    // An export's folder is not made again: its drive may have been unplugged.
    if (!forExport) mkdirSync(dirname(outputPath), { recursive: true });
    replaceFile(outputPath, output);
    return { mimeType: `image/${format}`, path: outputPath };
  };
  return withPicture(path, render, request.seconds);
}
