// Action cameras, drones and dashcams record their route beside the picture, each maker in a way of its own. To find a
// position in it can take reading the whole file, so this tells only whether there is such a recording.
import type { FormatContext } from 'node-av/lib';
import { lengthOfBox, type Read, withReader } from './boxes.ts';
import type { VideoFile } from './input.ts';

/** A time code, and an iPhone's notes on faces and orientation. */
const HARMLESS_DATA = ['tmcd', 'mebx'];

export function hasDataStream({ av, type }: VideoFile, container: FormatContext): boolean {
  // Android's notes for steadying the picture. Drones keep their flight under the same tag.
  const harmless = container.metadata?.get('com.android.version') ? [...HARMLESS_DATA, 'mett'] : HARMLESS_DATA;
  return container.streams.some(({ codecpar: { codecType, codecTagString } }) => {
    // A camcorder's subtitles are pictures of the date.
    if (codecType === av.AVMEDIA_TYPE_SUBTITLE) return type !== 'mts';
    const isData = codecType === av.AVMEDIA_TYPE_DATA || codecType === av.AVMEDIA_TYPE_UNKNOWN;
    return isData && !harmless.includes(codecTagString ?? '');
  });
}

/** From a box's type on: Novatek's, 70mai's and others' own, BlackVue's in `free`, and LigoGPS's in `skip`. */
const ROUTE_BOX = /^(gps[ 0a]|GPS |udat|free.{4}(cprt|sttm|ptnm|ptrh|thum|gps |3gf )|skipLIGOGPS)/s;
/** A trailer that is no box: Auto-Vox's starts so, and Insta360's ends so. */
const [TRAILER_START, TRAILER_END] = [/^gps[0a]/, '8db42d694ccc418790edff439fe026bf'];
const MAX_BOXES = 200;

async function hasRouteBetween(read: Read, start: number, end: number, isTop = false): Promise<boolean> {
  for (let at = start, count = 0; at + 16 <= end && count < MAX_BOXES; count++) {
    const header = await read(at, 16);
    const text = header.toString('latin1');
    if (ROUTE_BOX.test(text.slice(4)) || TRAILER_START.test(text)) return true;
    const length = header.length < 16 ? 0 : lengthOfBox(header);
    if (length < 8) break;
    if (isTop && text.startsWith('moov', 4) && (await hasRouteBetween(read, at + 8, at + length))) return true;
    at += length;
  }
  return false;
}

/** For the cameras that declare no stream for it. */
export async function hasRouteBox({ path, type }: VideoFile): Promise<boolean> {
  if (type !== 'mp4' && type !== 'mov') return false;
  return withReader(path, async (read, size) => {
    const last = await read(Math.max(0, size - TRAILER_END.length), TRAILER_END.length);
    return last.toString('latin1') === TRAILER_END || hasRouteBetween(read, 0, size, true);
  });
}
