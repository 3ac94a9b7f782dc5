// Live Photos and Motion Photos for tests, laid out as phones write them.
import { readFileSync, rmSync } from 'node:fs';
import { drawScene, writeFile } from './pictures.ts';
import { type Film, writeVideo } from './videos.ts';

const uint32s = (order: 'BE' | 'LE', ...values: number[]) => {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes[`writeUInt32${order}`](value, 4 * index);
  return bytes;
};
const bytesOf = (...parts: (string | Buffer)[]) =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)));

/** A big-endian TIFF directory that starts at `at`, followed by its values. Each is longer than four bytes, or a pointer. */
function directory(at: number, entries: [tag: number, type: number, value: Buffer | number][]): Buffer {
  let next = at + 6 + 12 * entries.length;
  const rows = entries.map(([tag, type, value]) => {
    if (typeof value === 'number') return uint32s('BE', tag * 65_536 + type, 1, value);
    next += value.length;
    return uint32s('BE', tag * 65_536 + type, value.length, next - value.length);
  });
  const values = entries.flatMap(([, , value]) => (typeof value === 'number' ? [] : value));
  return bytesOf(Buffer.of(0, entries.length), ...rows, Buffer.alloc(4), ...values);
}

/** An iPhone's JPEG. `takenAt` reads `2024-06-01T14:03:00`. */
export async function writeStill(path: string, { seed = 1, takenAt = '2024-06-01T14:03:00', contentId = '' } = {}) {
  const note = bytesOf('Apple iOS\0\0\x01MM', directory(14, contentId ? [[0x11, 2, bytesOf(contentId, '\0')]] : []));
  const date = bytesOf(takenAt.replaceAll('-', ':').replace('T', ' '), '\0');
  const first = directory(8, [
    [0x010f, 2, bytesOf('Apple\0')],
    [0x8769, 4, 44],
  ]);
  const exif = bytesOf(
    'Exif\0\0MM\0*\0\0\0\x08',
    first,
    directory(44, [
      [0x9003, 2, date],
      [0x927c, 7, note],
    ]),
  );
  const jpeg = await drawScene({ seed }).jpeg({ quality: 90 }).toBuffer();
  return writeFile(path, bytesOf('\xff\xd8', uint32s('BE', 0xffe1_0000 + exif.length + 2), exif, jpeg.subarray(2)));
}

export function writeMovie(
  path: string,
  { seed = 1, takenAt = '2024-06-01T14:03:00', contentId = '', seconds = 0.4 } = {},
) {
  const tags = {
    'com.apple.quicktime.creationdate': `${takenAt}+0200`,
    ...(contentId && { 'com.apple.quicktime.content.identifier': contentId }),
  };
  return writeVideo(path, { seconds, scene: () => seed, tags });
}

export async function movieBytes(scratchPath: string, film: Film = { seconds: 0.4 }): Promise<Buffer> {
  const bytes = readFileSync(await writeVideo(scratchPath, film));
  rmSync(scratchPath);
  return bytes;
}

/** A JPEG whose XMP announces a movie, in Google's first way or its second. */
export function googleStill(movieLength: number, version: 1 | 2, seed = 1): Promise<Buffer> {
  const google = 'http://ns.google.com/photos/1.0';
  const description =
    version === 1
      ? `GCamera:MicroVideo="1" GCamera:MicroVideoOffset="${movieLength}">`
      : `GCamera:MotionPhoto="1" xmlns:Container="${google}/container/" xmlns:Item="${google}/container/item/">
         <Container:Directory><rdf:Seq><rdf:li rdf:parseType="Resource">
         <Container:Item Item:Mime="video/mp4" Item:Semantic="MotionPhoto" Item:Length="${movieLength}"/>
         </rdf:li></rdf:Seq></Container:Directory>`;
  const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:GCamera="${google}/camera/" ${description}</rdf:Description></rdf:RDF></x:xmpmeta>`;
  return drawScene({ seed }).withXmp(xmp).jpeg({ quality: 90 }).toBuffer();
}

/** What Samsung appends to a picture: a named field, and a directory of the fields. */
export function samsungTrailer(movie: Buffer): Buffer {
  const field = bytesOf('\0\0\x30\x0a', uint32s('LE', 16), 'MotionPhoto_Data', movie);
  const list = bytesOf('SEFH', uint32s('LE', 106, 1), '\0\0\x30\x0a', uint32s('LE', field.length, field.length));
  return bytesOf(field, list, uint32s('LE', list.length), 'SEFT');
}

/** What Google and Samsung append to a HEIC. */
export const movieBox = (movie: Buffer) => bytesOf(uint32s('BE', movie.length + 8), 'mpvd', movie);
