// ImageMagick, compiled to WebAssembly: JPEG XL, BMP, PSD and rare TIFFs, and LibRaw for a RAW without a large preview.
// Its libheif reads the HEICs that FFmpeg cannot.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import {
  ColorSpace,
  CompressionMethod,
  type IMagickImage,
  initializeImageMagick,
  MagickFormat,
  MagickImage,
  MagickReadSettings,
} from '@imagemagick/magick-wasm';
import { typeOfContent } from '../fileType.ts';
import { readExif } from '../metadata/exif.ts';
import { metadataOf, orientationOf } from '../metadata/tags.ts';
import { type PhotoFile, wholeOf } from '../photoFile.ts';
import type { OpenedImage, PixelSource } from '../picture.ts';
import { MAX_PIXELS_IN_MEMORY, refuseIfLarger, refuseIfTooShort, type Size, turned } from '../size.ts';

await initializeImageMagick(
  await readFile(createRequire(import.meta.url).resolve('@imagemagick/magick-wasm/magick.wasm')),
);

/** The format is always stated, so that no file can pick another of ImageMagick's many readers. */
const READERS: Record<string, MagickFormat> = {
  jxl: MagickFormat.Jxl,
  bmp: MagickFormat.Bmp,
  psd: MagickFormat.Psd,
  tiff: MagickFormat.Tiff,
  heic: MagickFormat.Heic,
  raw: MagickFormat.Dng,
};

function statedSize(bytes: Buffer, settings: MagickReadSettings, image: IMagickImage): Size {
  // Pinging a PSD allocates all of its pixels.
  if (settings.format === MagickFormat.Psd) return { width: bytes.readUInt32BE(18), height: bytes.readUInt32BE(14) };
  image.ping(bytes, settings);
  return image;
}

interface Decoded {
  source: PixelSource;
  damaged: boolean;
  xmp?: Buffer;
}

/** Hands the picture on as a TIFF, which carries CMYK, alpha and the profile to sharp as they are. */
export async function decodeWithMagick(file: PhotoFile): Promise<Decoded> {
  const bytes = await wholeOf(file);
  // The first frame of a PSD is its composite, so the layers are never read.
  const settings = new MagickReadSettings({ format: READERS[typeOfContent(file) ?? ''], frameIndex: 0, frameCount: 1 });
  settings.setDefine('dng:use-camera-wb', 'true');
  // PPG demosaicing takes about half the time of the default.
  settings.setDefine('dng:interpolation-quality', '2');
  const image = MagickImage.create();
  try {
    const stated = statedSize(bytes, settings, image);
    refuseIfLarger(stated, MAX_PIXELS_IN_MEMORY);
    refuseIfTooShort(stated, bytes.length);
    let damaged = false;
    image.onWarning = ({ error }) => {
      damaged ||= /corrupt|end.?of.?file/i.test(error.message);
    };
    image.read(bytes, settings);
    // The profile is a view of WebAssembly memory, which is reused once the profile is removed.
    const profile = image.getProfile('xmp');
    const xmp = profile ? Buffer.from(profile.data) : undefined;
    const size = { width: image.width, height: image.height };
    const orientation = orientationOf(image.orientation);
    for (const name of image.profileNames) if (name !== 'icc') image.removeProfile(name);
    if (image.colorSpace === ColorSpace.Lab) image.colorSpace = ColorSpace.sRGB;
    image.depth = 8;
    image.settings.compression = CompressionMethod.NoCompression;
    const input = image.write(MagickFormat.Tiff, (data) => Buffer.from(data));
    return { source: { input, size, orientation, profile: 'embedded' }, damaged, xmp };
  } finally {
    image.dispose();
  }
}

export async function openWithMagick(file: PhotoFile): Promise<OpenedImage> {
  const { source: decoded, damaged, xmp } = await decodeWithMagick(file);
  const isPsd = typeOfContent(file) === 'psd';
  const tags = isPsd
    ? await (await import('../metadata/exiftool.ts')).readWithExifTool(file.path)
    : await readExif(file.bytes);
  // In JPEG XL the codestream's orientation counts, and EXIF only repeats it.
  const source = isPsd ? { ...decoded, orientation: tags.orientation } : decoded;
  return {
    size: turned(source.size, source.orientation),
    metadata: metadataOf({ ...tags, orientation: source.orientation }, [xmp]),
    damaged,
    source: () => source,
  };
}
