// A video's date, place and camera.
import type { Metadata } from '../../../shared/metadata.ts';
import { NO_DATE, type PhotoDate } from '../../../shared/photoDates.ts';
import { localTime } from '../metadata/localTime.ts';
import { metadataOf, type Tags } from '../metadata/tags.ts';
import { dateOf, positionOf } from '../metadata/values.ts';
import type { Video } from './video.ts';

export const APPLE = 'com.apple.quicktime.';
/** A clock that was never set counts from 1904 or 1970. */
const EARLIEST_TIME = Date.UTC(1971, 0);

/** ISO 6709 in degrees, as `+51.4169-000.0806/`. */
function positionIn(text = ''): Metadata['gps'] {
  const [, lat, lon] = /^([-+][\d.]+)([-+][\d.]+)/.exec(text) ?? [];
  return positionOf(Number(lat), Number(lon));
}

/** The container's time is in UTC. Its zone is the stated one, or that of the place, or else this computer's. */
async function containerDate(time = '', offset: string | undefined, gps: Metadata['gps']): Promise<PhotoDate> {
  // AVI's is the camera's own clock.
  if (!time.endsWith('Z')) return dateOf('created', time);
  const epochMs = Date.parse(time);
  if (!(epochMs >= EARLIEST_TIME)) return NO_DATE;
  const stated = /^[-+](0\d|1[0-4]):?[0-5]\d$/.test(offset ?? '') ? offset : undefined;
  const zone = stated ?? (gps ? (await import('@photostructure/tz-lookup')).default(gps.lat, gps.lon) : undefined);
  return { ...dateOf('created', localTime(epochMs, zone)), milliseconds: null, ...(!zone && { zoneGuessed: true }) };
}

/** Cameras keep their clock and name in blocks of their own, which only ExifTool reads. Phones and editors have none. */
async function cameraTagsOf({ file, tags }: Video): Promise<Partial<Tags>> {
  const isCameraFormat = ['mts', 'mov', 'mp4', 'avi'].includes(file.type);
  const isPhones = Object.keys(tags).some((name) => /^com\.(apple\.quicktime\.(creationdate|make)|android)/.test(name));
  if (!isCameraFormat || isPhones || /^(Lavf|HandBrake)/.test(tags.encoder ?? tags.software ?? '')) return {};
  return (await import('../metadata/exiftool.ts')).readCameraTagsOfVideo(file.path).catch(() => ({}));
}

export async function metadataOfVideo(video: Video): Promise<Metadata> {
  const named = new Map(Object.entries(video.tags).map(([name, value]) => [name.toLowerCase(), value]));
  const tag = (...names: string[]) => names.map((name) => named.get(name)).find(Boolean);
  const camera = await cameraTagsOf(video);
  const gps = positionIn(tag(`${APPLE}location.iso6709`, 'location')) ?? positionOf(camera.lat, camera.lon);
  const tags: Tags = {
    ...camera,
    ...gps,
    orientation: video.orientation,
    dates: [
      dateOf('original', tag(`${APPLE}creationdate`)),
      ...(camera.dates ?? []),
      // An older iPhone's wall clock. A bare year here is a tag of a film.
      /T.*[-+]\d\d:?\d\d$/.test(tag('date') ?? '') ? dateOf('original', tag('date')) : NO_DATE,
      await containerDate(tag('creation_time')?.split(';')[0], tag('com.samsung.android.utc_offset'), gps),
      /^\d{4}-\d\d-\d\d/.test(tag('date') ?? '') ? dateOf('maker', tag('date')) : NO_DATE,
    ],
    make: tag(`${APPLE}make`, 'com.android.manufacturer', 'make') ?? camera.make,
    model: tag(`${APPLE}model`, 'com.android.model', 'model') ?? camera.model,
    texts: {
      title: [tag(`${APPLE}title`, `${APPLE}displayname`, 'title')],
      // Not `comment`, where cameras put their names.
      caption: [tag(`${APPLE}description`, 'description')],
      creator: [tag(`${APPLE}author`, 'artist', 'author')],
      copyright: [tag(`${APPLE}copyright`, 'copyright')],
    },
    iptcKeywords: tag(`${APPLE}keywords`, 'keywords')?.split(','),
  };
  const contentId = tag(`${APPLE}content.identifier`);
  return { ...metadataOf(tags, [Buffer.from(tag('xmp') ?? '')]), ...(contentId && { contentId }) };
}
