import type { Metadata } from '../../shared/metadata.ts';
import type { PhotoFile } from './photoFile.ts';
import type { Size } from './size.ts';

/** Eight bits a channel, row by row. A fourth channel is alpha. */
export interface Raster extends Size {
  data: Uint8Array;
  channels: 3 | 4;
}

/** The pixels of a photo, or of a smaller copy of it, in a form that sharp takes. */
export interface PixelSource {
  /** An encoded picture, the path of one, or pixels. */
  input: Buffer | string | Raster;
  /** As stored, before `orientation`. */
  size: Size;
  /** As in EXIF, 1 to 8. */
  orientation: number;
  /** The colour space: an ICC profile, or `embedded` for whatever sharp finds in `input`. */
  profile: Buffer | 'srgb' | 'embedded';
  /** libjpeg reports most damage as a mere warning, so its warnings are looked at. */
  isJpeg?: boolean;
  isJpegPreview?: boolean;
  /** Each 2 × 2 pixels share their colour, as in the file, so a JPEG loses nothing by storing them so. */
  sharesChroma?: boolean;
  /** A part of the pixels did not decode. */
  damaged?: boolean;
}

export const isOpaqueRaster = (input: PixelSource['input']): input is Raster =>
  typeof input === 'object' && 'channels' in input && input.channels === 3;

/** What else will do as a source. */
export interface Leeway {
  /** It may come down to this where the next size takes a hundred times as long. */
  lowestScale?: number;
  /** The copy that a camera has put in a JPEG. */
  jpegPreview?: boolean;
  /** Other sizes may follow, so a picture that has to be decoded whole is kept for them. */
  keepsPixels?: boolean;
}

export interface OpenedImage {
  /** Of the whole photo, upright. */
  size: Size;
  metadata: Metadata;
  /** Set when Chromium shows the file itself upright, opaque and in the right colours. */
  mimeType?: string;
  /** The cheapest source with at least `scale` of the photo's width and height, or else the largest. */
  source(scale: number, leeway?: Leeway): PixelSource | Promise<PixelSource>;
  /** The camera's copy in a JPEG, with at least this share of the width, even where the picture is quicker to decode. */
  jpegPreview?(scale: number): PixelSource | undefined;
  /** Identifies the picture. Without it only the thumbnail's pixels do, so those must always be made in one way. */
  codedChecksum?(): number;
  /** More damage may come to light in decoding a source. */
  damaged?: boolean;
}

export type Format = (file: PhotoFile) => OpenedImage | Promise<OpenedImage>;
