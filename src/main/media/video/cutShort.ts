// Whether a video's file ends before its container says that it does. FFmpeg plays what is there without a word.
import type { VideoType } from '../../../shared/fileTypes.ts';
import { lengthOfBox, type Read, withReader } from './boxes.ts';

type Check = (read: Read, size: number) => Promise<boolean>;

/** A fragmented file has two boxes for every second or so, and is looked at no further than this. */
const MAX_CHUNKS = 2000;

/** For a file that is a row of chunks. `lengthOf` gives 0 where there is none, as in a maker's trailer. */
const chunked =
  (lengthOf: (header: Buffer) => number): Check =>
  async (read, size) => {
    let at = 0;
    for (let count = 0; count < MAX_CHUNKS && at + 16 <= size; count++) {
      const length = lengthOf(await read(at, 16));
      if (length < 8) break;
      at += length;
    }
    return at > size;
  };

const isoBoxes = chunked((header) => {
  if (!/^(ftyp|moov|mdat|moof|free|skip|wide|uuid|meta|[ms]idx|styp|pnot|PICT)$/.test(header.toString('latin1', 4, 8)))
    return 0;
  return lengthOfBox(header);
});

/** Some cameras count the header into the length, so it is not added. */
const riffChunks: Check = async (read, size) => (await read(4, 4)).readUInt32LE() > size;

const matroskaSegment: Check = async (read, size) => {
  const start = await read(0, 256);
  const at = start.indexOf('18538067', 0, 'hex') + 4;
  const width = Math.clz32(start[at]) - 23;
  if (at < 4 || width > 8) return false;
  const bits = BigInt(7 * width);
  const length = BigInt(`0x${start.toString('hex', at, at + width)}`) - (1n << bits);
  // All ones is a length that a live recording did not know.
  return length !== (1n << bits) - 1n && at + width + Number(length) > size;
};

const ASF_FILE_PROPERTIES = 'a1dcab8c47a9cf118ee400c00c205365';

const asfHeader: Check = async (read, size) => {
  const start = await read(0, 1 << 16);
  const at = start.indexOf(ASF_FILE_PROPERTIES, 0, 'hex');
  return at >= 0 && at + 48 <= start.length && Number(start.readBigUInt64LE(at + 40)) > size;
};

/** Camcorders put four bytes of time before each packet. */
const transportPackets: Check = async (read, size) => {
  const start = await read(0, 189);
  return size % (start[0] === 0x47 && start[188] === 0x47 ? 188 : 192) !== 0;
};

/** Its last packet states its length. */
const programPackets: Check = async (read, size) => {
  const end = await read(Math.max(0, size - (1 << 16)), 1 << 16);
  const at = Math.max(...['bd', 'be', 'c0', 'e0'].map((stream) => end.lastIndexOf(`000001${stream}`, -6, 'hex')));
  return at >= 0 && at + 6 + end.readUInt16BE(at + 4) > end.length;
};

const CHECKS: Record<VideoType, Check> = {
  mov: isoBoxes,
  mp4: isoBoxes,
  '3gp': isoBoxes,
  avi: riffChunks,
  mkv: matroskaSegment,
  webm: matroskaSegment,
  wmv: asfHeader,
  mts: transportPackets,
  mpeg: programPackets,
};

export const isCutShort = (path: string, type: VideoType): Promise<boolean> => withReader(path, CHECKS[type]);
