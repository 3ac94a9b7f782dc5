import type { FileType } from '../../shared/contract/browse.ts';
import { typeOfName } from './fileNames.ts';
import type { PhotoFile } from './photoFile.ts';

/** Matched against the first bytes, read as Latin-1. The first match wins. */
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are bytes.
const SIGNATURES: [FileType, RegExp][] = [
  ['jpeg', /^\xff\xd8\xff/],
  ['png', /^\x89PNG/],
  ['gif', /^GIF8[79]a/],
  ['webp', /^RIFF.{4}WEBP/s],
  ['psd', /^8BPS/],
  ['bmp', /^BM.{13}\0\0\0/s],
  ['jxl', /^(\xff\n|\0\0\0\fJXL )/],
  ['raw', /^(II.{4}HEAPCCDR|II\*\0.{4}(CR|IIII)|.{4}ftypcrx |FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\0|\0MRM|FOVb)/s],
  ['avif', /^.{4}ftyp(.{4}){0,8}?avi[fs]/s],
  ['heic', /^.{4}ftyp(.{4}){0,8}?(hei[cxms]|hev[cx]|m[is]f1)/s],
  ['tiff', /^(II[*+]\0|MM\0[*+])/],
  ['mov', /^.{4}(ftypqt {2}|moov|mdat|wide|free|skip|pnot)/s],
  ['3gp', /^.{4}ftyp3g/s],
  ['mp4', /^.{4}ftyp/s],
  ['avi', /^RIFF.{4}AVI /s],
  ['webm', /^\x1aE\xdf\xa3.{0,48}webm/s],
  ['mkv', /^\x1aE\xdf\xa3/],
  ['mpeg', /^\0\0\x01\xba/],
  ['wmv', /^0&\xb2u\x8ef\xcf\x11/],
  // A transport stream has only a byte that starts each packet.
  ['mts', /^((G.{187}){3}|(.{4}G.{187}){3})/s],
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: these are bytes.

const BIG_TIFF = 0x2b;
const MAKE = 0x010f;
const SUB_IFDS = 0x014a;
const DNG_VERSION = 0xc612;

function tagsOfFirstDirectory(tiff: Buffer): number[] {
  const read = (at: number, length: number) => {
    if (at + length > tiff.length) return 0;
    return tiff[0] === 0x49 ? tiff.readUIntLE(at, length) : tiff.readUIntBE(at, length);
  };
  const start = read(4, 4);
  return Array.from({ length: read(start, 2) }, (_, index) => read(start + 2 + 12 * index, 2));
}

/** Most RAW files are TIFF files whose first picture is only a thumbnail. */
function isRawTiff({ path, bytes }: PhotoFile): boolean {
  const promised = typeOfName(path);
  // A BigTIFF lays out its directories otherwise. Of RAW files, only a very large DNG is one.
  if (bytes.subarray(2, 4).includes(BIG_TIFF)) return promised === 'raw';
  const tags = tagsOfFirstDirectory(bytes);
  if (tags.includes(DNG_VERSION)) return true;
  return tags.includes(MAKE) && (promised === 'raw' || (promised !== 'tiff' && tags.includes(SUB_IFDS)));
}

export function typeOfContent(file: PhotoFile): FileType | undefined {
  const start = file.bytes.toString('latin1', 0, 576);
  const type = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  return type === 'tiff' && isRawTiff(file) ? 'raw' : type;
}
