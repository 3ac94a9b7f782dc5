// The facts about a HEIC, AVIF or CR3 container that its decoders do not pass on. The boxes are those of ISO 14496-12.
import { composed } from '../orientation.ts';
import type { PhotoFile } from '../photoFile.ts';
import { profileOfCodePoints } from '../profiles.ts';

interface Box {
  type: string;
  /** As stated, which may be past the end of the bytes. */
  end: number;
  contents: Buffer;
}

function* boxesOf(bytes: Buffer = Buffer.alloc(0)): Generator<Box> {
  for (let start = 0; start + 8 <= bytes.length; ) {
    const stated = bytes.readUInt32BE(start);
    const isLong = stated === 1 && start + 16 <= bytes.length;
    const length = isLong ? Number(bytes.readBigUInt64BE(start + 8)) : stated;
    if (length < 8) return;
    const contents = bytes.subarray(start + (isLong ? 16 : 8), start + length);
    yield { type: bytes.toString('latin1', start + 4, start + 8), end: start + length, contents };
    start += length;
  }
}

const boxIn = (bytes: Buffer | undefined, type: string) => boxesOf(bytes).find((box) => box.type === type)?.contents;

/** Past its version and flags. */
const metaOf = (bytes: Buffer) => boxIn(bytes, 'meta')?.subarray(4);

/** Reads one big-endian field after another, each of a given number of bytes. It throws past the end. */
function fieldsOf(contents: Buffer): (bytes: number) => number {
  let at = 0;
  return (bytes) => {
    let value = 0;
    for (const end = at + bytes; at < end; at++) value = value * 256 + contents.readUInt8(at);
    return value;
  };
}

export const isCutShort = ({ bytes, length }: PhotoFile) =>
  boxesOf(bytes).some(({ type, end }) => type === 'mdat' && end > length);

/** For a file that names its colour space by numbers, in place of a profile. */
export function namedProfile(bytes: Buffer): Buffer | undefined {
  const meta = metaOf(bytes) ?? Buffer.alloc(0);
  const at = meta.indexOf('colrnclx');
  return at < 0 ? undefined : profileOfCodePoints(meta.readUInt16BE(at + 8), meta.readUInt16BE(at + 10));
}

/** The properties of the primary picture, in the order in which they apply. */
function primaryProperties(meta: Buffer | undefined): (Box | undefined)[] {
  const [primary, iprp] = [boxIn(meta, 'pitm'), boxIn(meta, 'iprp')];
  const associations = boxIn(iprp, 'ipma');
  if (!primary || !associations) return [];
  const properties = [...boxesOf(boxIn(iprp, 'ipco'))];
  const next = fieldsOf(associations);
  const [version, flags] = [next(1), next(3)];
  for (let items = next(4); items > 0; items--) {
    const id = next(version === 0 ? 2 : 4);
    const indices = Array.from({ length: next(1) }, () => (flags & 1 ? next(2) & 0x7fff : next(1) & 0x7f));
    if (id === primary.readUIntBE(4, primary[0] === 0 ? 2 : 4)) return indices.map((index) => properties[index - 1]);
  }
  return [];
}

/** The EXIF orientation that equals the container's turn and mirror, which decoders apply by themselves. */
export function heifOrientation(bytes: Buffer): number {
  return primaryProperties(metaOf(bytes)).reduce((orientation, box) => {
    if (box?.type === 'irot') return composed(orientation, [1, 8, 3, 6][box.contents[0] & 3]);
    return box?.type === 'imir' ? composed(orientation, box.contents[0] & 1 ? 2 : 4) : orientation;
  }, 1);
}

function idsOfHevcItems(meta: Buffer | undefined): Set<number> {
  const list = boxIn(meta, 'iinf');
  const ids = new Set<number>();
  for (const { contents } of boxesOf(list?.subarray(list[0] === 0 ? 6 : 8))) {
    const idBytes = contents[0] === 3 ? 4 : 2;
    if (contents.toString('latin1', 6 + idBytes, 10 + idBytes) === 'hvc1') ids.add(contents.readUIntBE(4, idBytes));
  }
  return ids;
}

/** The coded data of each HEVC picture or tile that lies in one piece. */
export function* hevcItems(bytes: Buffer): Generator<Buffer> {
  const meta = metaOf(bytes);
  const locations = boxIn(meta, 'iloc');
  if (!locations) return;
  const wanted = idsOfHevcItems(meta);
  const next = fieldsOf(locations);
  const [version, , sizes] = [next(1), next(3), next(2)];
  const [offsetBytes, lengthBytes, baseBytes, indexBytes] = [12, 8, 4, 0].map((shift) => (sizes >> shift) & 15);
  const idBytes = version < 2 ? 2 : 4;
  for (let items = next(idBytes); items > 0; items--) {
    const [id, method, , base, extents] = [idBytes, version > 0 ? 2 : 0, 2, baseBytes, 2].map((size) => next(size));
    for (let extent = 0; extent < extents && lengthBytes > 0; extent++) {
      const [, offset, length] = [version > 0 ? indexBytes : 0, offsetBytes, lengthBytes].map((size) => next(size));
      if (wanted.has(id) && method === 0 && extents === 1) yield bytes.subarray(base + offset, base + offset + length);
    }
  }
}
