// When a file on a card was taken. A card is slow, so a camera's file is not read whole for that.
import { captureTimeOf } from '../../../shared/metadata.ts';
import { typeOfName } from '../../media/fileNames.ts';
import type { EngineContext } from '../context.ts';
import { readRange } from './shots.ts';

/** A JPEG's EXIF is one segment of at most 64 kB near its start, and most RAWs begin as a TIFF. */
const EXIF_WITHIN_BYTES = 96 << 10;

/** No other date in a file outranks it. Parsing it here takes less than handing it to a worker. */
async function cameraTime(path: string): Promise<string | null | undefined> {
  const type = typeOfName(path);
  if (type !== 'jpeg' && type !== 'raw') return undefined;
  const { readExif } = await import('../../media/metadata/exif.ts');
  const { dates } = await readExif(await readRange(path, 0, EXIF_WITHIN_BYTES));
  return dates?.find(({ dateSource, dayOnly }) => dateSource === 'original' && !dayOnly)?.takenAt;
}

/** `takenAt` is null where only the file's own time is left, and `capturedAt` wherever the date is a guess. */
export async function dateOfFile({ workers }: EngineContext, path: string, sidecars: string[] = []) {
  try {
    const time = sidecars.length === 0 && (await cameraTime(path));
    if (time) return { takenAt: time, capturedAt: time };
    const date = await workers.run('readDate', { path, sidecars });
    return { takenAt: date.takenAt, capturedAt: captureTimeOf(date) };
  } catch {
    // A file that crashes its reader is still worth getting off the card.
    return { takenAt: null, capturedAt: null };
  }
}
