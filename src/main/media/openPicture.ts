import { TesseraError } from '../../shared/errors.ts';
import { type FileType, isVideoType, type VideoType } from '../../shared/fileTypes.ts';
import { typeOfName } from './fileNames.ts';
import { typeOfContent } from './fileType.ts';
import { openCommon } from './formats/common.ts';
import { openJpeg } from './formats/jpeg.ts';
import { type PhotoFile, withPhotoFile } from './photoFile.ts';
import type { Format, OpenedImage } from './picture.ts';

const openWithMagick: Format = async (file) => (await import('./formats/magick.ts')).openWithMagick(file);

/** The heavy decoders load when a file first needs them. */
const FORMATS: Record<Exclude<FileType, VideoType>, { name: string; open: Format }> = {
  jpeg: { name: 'JPEG', open: openJpeg },
  png: { name: 'PNG', open: openCommon },
  webp: { name: 'WebP', open: openCommon },
  gif: { name: 'GIF', open: openCommon },
  tiff: { name: 'TIFF', open: openCommon },
  avif: { name: 'AVIF', open: openCommon },
  heic: { name: 'HEIC', open: async (file) => (await import('./formats/heic.ts')).openHeic(file) },
  raw: { name: 'RAW', open: async (file) => (await import('./formats/raw.ts')).openRaw(file) },
  jxl: { name: 'JPEG XL', open: openWithMagick },
  bmp: { name: 'BMP', open: openWithMagick },
  psd: { name: 'Photoshop', open: openWithMagick },
};

const videoFormat = (type: VideoType, seconds?: number): { name: string; open: Format } => ({
  name: 'video',
  open: async ({ path }) => (await import('./video/poster.ts')).openPoster(path, type, seconds),
});

/**
 * Reads the file by its content, whatever its name. A decoder's failure in `use` gets a reason fit to show.
 * A video's picture is its poster, or else its frame at `seconds`.
 */
export function withPicture<Result>(
  path: string,
  use: (picture: OpenedImage, file: PhotoFile, type: FileType) => Promise<Result>,
  seconds?: number,
): Promise<Result> {
  return withPhotoFile(path, async (file) => {
    const type = typeOfContent(file);
    if (!type) {
      const promised = isVideoType(typeOfName(path)) ? 'video' : 'picture';
      throw new TesseraError('unreadable', `The file is not a ${promised} in any format that Tessera reads.`);
    }
    const { name, open } = isVideoType(type) ? videoFormat(type, seconds) : FORMATS[type];
    try {
      return await use(await open(file), file, type);
    } catch (error) {
      if (error instanceof TesseraError || (error instanceof Error && 'syscall' in error)) throw error;
      const reason = `This ${name} file is damaged, or of a kind that Tessera cannot decode.`;
      throw Object.assign(new TesseraError('unreadable', reason), { cause: error });
    }
  });
}
