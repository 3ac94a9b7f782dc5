// A camera's RAW holds JPEGs that the camera developed: quick to read, and in the colours that its owner saw.
import { type ExifToolTags, readWithExifTool } from '../metadata/exiftool.ts';
import { metadataOf } from '../metadata/tags.ts';
import type { PhotoFile } from '../photoFile.ts';
import type { OpenedImage } from '../picture.ts';
import { areaOf, haveSameShape, isTooShortFor, longSideOf, type Size, scaled, turned } from '../size.ts';
import { inColoursOf } from './cameraColours.ts';
import { isCutShort } from './heifBoxes.ts';
import { jpegSource } from './jpeg.ts';
import { isOrdinary, MAX_JPEG_PIXELS_PER_BYTE, readJpegHeader } from './jpegHeader.ts';
import type { JpegPreview } from './jpegPreview.ts';

const JPEG_START = Buffer.from('ffd8ff', 'hex');
/** A preview leaves out the sensor's margins, so one that is a little smaller counts as whole. */
const NEARLY = 0.9;
/** Smaller previews are 4:3 whatever the photo, with black bars. */
const SMALLEST_PREVIEW = 320;

function* jpegStarts(bytes: Buffer): Generator<number> {
  for (let at = bytes.indexOf(JPEG_START); at >= 0; at = bytes.indexOf(JPEG_START, at + 1)) yield at;
}

/** Smallest first. Each maker keeps them somewhere else, but a JPEG's header is unmistakable. */
function previewsOf(file: Buffer, tags: ExifToolTags): JpegPreview[] {
  return [...(tags.dngPreviewStarts ?? jpegStarts(file))]
    .map((start) => ({ bytes: file.subarray(start), header: readJpegHeader(file.subarray(start), true) }))
    .filter((preview): preview is JpegPreview => preview.header !== undefined)
    .filter(({ header }) => isOrdinary(header) && header.components.length === 3)
    .filter(({ header }) => longSideOf(header.size) >= SMALLEST_PREVIEW)
    .filter(({ bytes, header }) => !isTooShortFor(header.size, bytes.length, MAX_JPEG_PIXELS_PER_BYTE))
    .sort((one, other) => areaOf(one.header.size) - areaOf(other.header.size));
}

/** The sensor's size, in the shape that the camera was set to. */
function photoSize(preview: Size, sensor: Size = preview): Size {
  const scale = Math.min(sensor.width / preview.width, sensor.height / preview.height);
  if (scale <= 1) return preview;
  return haveSameShape(preview, sensor) ? sensor : scaled(preview, scale);
}

async function developSensorData(file: PhotoFile, tags: ExifToolTags) {
  const { source, damaged } = await (await import('./magick.ts')).decodeWithMagick(file);
  // ImageMagick passes on only the turns, not the mirrors. It does know those of makers who write no EXIF.
  return { source: tags.orientation === 1 ? source : { ...source, orientation: tags.orientation }, damaged };
}

export async function openRaw(file: PhotoFile): Promise<OpenedImage> {
  const tags = await readWithExifTool(file.path);
  const metadata = metadataOf(tags);
  const isCut = (tags.sensorDataEnd ?? 0) > file.length || isCutShort(file);
  const previews = previewsOf(file.bytes, tags);
  const largest = previews.at(-1);
  if (!largest) {
    const { source, damaged } = await developSensorData(file, tags);
    // LibRaw makes noise of sensor data that is not there, without a warning. Only a DNG can be packed this tightly.
    const isTooShort = !tags.dngPreviewStarts && file.length * 8 < areaOf(source.size);
    return {
      size: turned(source.size, source.orientation),
      metadata: { ...metadata, orientation: source.orientation },
      damaged: damaged || isCut || isTooShort,
      source: () => source,
    };
  }

  const stored = photoSize(largest.header.size, tags.size);
  const size = turned(stored, tags.orientation);
  const sourceOf = ({ bytes, header }: JpegPreview, scale: number) =>
    jpegSource(bytes, header, tags, (scale * stored.width) / header.size.width);
  return {
    size,
    metadata,
    damaged: isCut,
    async source(scale) {
      const enough = previews.find(
        ({ header }) => haveSameShape(header.size, stored) && header.size.width >= NEARLY * scale * stored.width,
      );
      if (enough) return sourceOf(enough, scale);
      // LibRaw does not know the newest cameras, and ignores a crop that was set in the camera.
      const developed = (await developSensorData(file, tags).catch(() => undefined))?.source;
      const fits = developed && haveSameShape(turned(developed.size, developed.orientation), size);
      return fits ? inColoursOf(sourceOf(largest, 0), developed) : sourceOf(largest, scale);
    },
  };
}
