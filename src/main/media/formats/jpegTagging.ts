// Tells a JPEG's reader how to turn it and what its colours mean, which costs nothing next to changing its pixels.
import { MARKER } from './jpegHeader.ts';

/** A TIFF header and a directory of one entry, Orientation, whose value goes between the two. */
const [EXIF_START, EXIF_END] = ['457869660000 4d4d002a00000008 0001 0112000300000001 00', '0000 00000000'].map((hex) =>
  Buffer.from(hex.replaceAll(' ', ''), 'hex'),
);
const MAX_PROFILE_BYTES_IN_SEGMENT = 65_519;

function segment(marker: number, ...parts: Uint8Array[]): Buffer {
  const bytes = Buffer.concat([Buffer.of(0xff, marker, 0, 0), ...parts]);
  bytes.writeUInt16BE(bytes.length - 2, 2);
  return bytes;
}

function profileSegments(profile: Buffer): Buffer[] {
  const count = Math.ceil(profile.length / MAX_PROFILE_BYTES_IN_SEGMENT);
  return Array.from({ length: count }, (_, index) => {
    const part = profile.subarray(index * MAX_PROFILE_BYTES_IN_SEGMENT, (index + 1) * MAX_PROFILE_BYTES_IN_SEGMENT);
    return segment(MARKER.app2, Buffer.from('ICC_PROFILE\0'), Buffer.of(index + 1, count), part);
  });
}

/** For a JPEG that has no metadata yet. */
export function tagJpeg(jpeg: Buffer, orientation: number, profile?: Buffer): Buffer {
  const exif = segment(MARKER.app1, EXIF_START, Buffer.of(orientation), EXIF_END);
  return Buffer.concat([jpeg.subarray(0, 2), exif, ...(profile ? profileSegments(profile) : []), jpeg.subarray(2)]);
}
