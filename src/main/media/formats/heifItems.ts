// The items of a HEIC or AVIF file, as ISO 23008-12 describes them: pictures, their tiles, and how they are shown.
import { composed } from '../orientation.ts';
import { profileOfCodePoints } from '../profiles.ts';
import { type Box, boxesOf, boxIn, fieldsOf } from './heifBoxes.ts';

export interface HeifItem {
  /** `hvc1` for an HEVC picture or tile, `grid` for a picture of tiles. */
  type: string;
  /** Short in a cut file. */
  extents: Buffer[];
  /** In the order in which they apply. */
  properties: Box[];
  /** By the type of the reference: `dimg` names its tiles, `thmb` and `auxl` the picture that it belongs to. */
  references: Record<string, HeifItem[] | undefined>;
}

export interface Heif {
  primary?: HeifItem;
  items: HeifItem[];
}

type Items = Map<number, HeifItem>;

const idBytesOf = (version: number, firstLongVersion: number) => (version < firstLongVersion ? 2 : 4);

function listItems(list: Buffer | undefined): Items {
  const items: Items = new Map();
  for (const { contents } of boxesOf(list?.subarray(4 + idBytesOf(list[0], 1)))) {
    const idBytes = idBytesOf(contents[0], 3);
    const type = contents.toString('latin1', 6 + idBytes, 10 + idBytes);
    items.set(contents.readUIntBE(4, idBytes), { type, extents: [], properties: [], references: {} });
  }
  return items;
}

/** `sources` holds what offsets count in, for each construction method. */
function addExtents(items: Items, locations: Buffer, sources: (Buffer | undefined)[]): void {
  const next = fieldsOf(locations);
  const [version, , sizes] = [next(1), next(3), next(2)];
  const [offsetBytes, lengthBytes, baseBytes, indexBytes] = [12, 8, 4, 0].map((shift) => (sizes >> shift) & 15);
  const idBytes = idBytesOf(version, 2);
  for (let count = next(idBytes); count > 0; count--) {
    const [id, method, , base, stated] = [idBytes, version > 0 ? 2 : 0, 2, baseBytes, 2].map((size) => next(size));
    // Extents that take no bytes to describe are all the same one.
    for (let extents = lengthBytes + offsetBytes > 0 ? stated : 1; extents > 0; extents--) {
      const [, offset, length] = [version > 0 ? indexBytes : 0, offsetBytes, lengthBytes].map((size) => next(size));
      const extent = sources[method & 15]?.subarray(base + offset, length > 0 ? base + offset + length : undefined);
      if (extent) items.get(id)?.extents.push(extent);
    }
  }
}

function addProperties(items: Items, iprp: Buffer | undefined): void {
  const properties = [...boxesOf(boxIn(iprp, 'ipco'))];
  for (const { contents } of boxesOf(iprp).filter(({ type }) => type === 'ipma')) {
    const next = fieldsOf(contents);
    const [version, flags] = [next(1), next(3)];
    for (let count = next(4); count > 0; count--) {
      const item = items.get(next(idBytesOf(version, 1)));
      const indices = Array.from({ length: next(1) }, () => (flags & 1 ? next(2) & 0x7fff : next(1) & 0x7f));
      item?.properties.push(...indices.flatMap((index) => properties[index - 1] ?? []));
    }
  }
}

function addReferences(items: Items, iref: Buffer): void {
  const idBytes = idBytesOf(iref[0], 1);
  for (const { type, contents } of boxesOf(iref.subarray(4))) {
    const next = fieldsOf(contents);
    const from = items.get(next(idBytes));
    const to = Array.from({ length: next(2) }, () => items.get(next(idBytes)) ?? []).flat();
    if (from) from.references[type] = [...(from.references[type] ?? []), ...to];
  }
}

export function readHeif(bytes: Buffer): Heif {
  const meta = boxIn(bytes, 'meta')?.subarray(4);
  const [pitm, iloc, iref] = ['pitm', 'iloc', 'iref'].map((type) => boxIn(meta, type));
  const items = listItems(boxIn(meta, 'iinf'));
  addProperties(items, boxIn(meta, 'iprp'));
  if (iloc) addExtents(items, iloc, [bytes, boxIn(meta, 'idat')]);
  if (iref) addReferences(items, iref);
  return { primary: pitm && items.get(pitm.readUIntBE(4, idBytesOf(pitm[0], 1))), items: [...items.values()] };
}

export const dataOf = ({ extents }: HeifItem) => (extents.length === 1 ? extents[0] : Buffer.concat(extents));

export const propertyOf = (item: HeifItem, type: string) => item.properties.find((box) => box.type === type)?.contents;

/** The items that refer to this one in this way. */
export const itemsFor = ({ items }: Heif, item: HeifItem, reference: string) =>
  items.filter(({ references }) => references[reference]?.includes(item));

/** The EXIF orientation that equals these properties' turns and mirrors. */
export function orientationOfProperties(properties: Box[] = []): number {
  return properties.reduce((orientation, { type, contents }) => {
    if (type === 'irot') return composed(orientation, [1, 8, 3, 6][contents[0] & 3]);
    return type === 'imir' ? composed(orientation, contents[0] & 1 ? 2 : 4) : orientation;
  }, 1);
}

/** Some programs state the colours of a grid only on its tiles. */
function colourBoxOf(item: HeifItem | undefined, kinds: string[]): Buffer | undefined {
  const properties = [item, item?.references.dimg?.[0]].flatMap((each) => each?.properties ?? []);
  return properties
    .find(({ type, contents }) => type === 'colr' && kinds.includes(contents.toString('latin1', 0, 4)))
    ?.contents.subarray(4);
}

/** The numbers of ITU-T H.273, where the container states them. */
export function codePointsOf(item: HeifItem | undefined) {
  const box = colourBoxOf(item, ['nclx']);
  if (!box) return undefined;
  const [primaries, transfer, matrix] = [0, 2, 4].map((at) => box.readUInt16BE(at));
  return { primaries, transfer, matrix, isFullRange: box[6] >= 0x80 };
}

/** The embedded profile, or else one for the colour space that the file names by numbers. */
export function profileOfItem(item: HeifItem | undefined): Buffer | undefined {
  const named = codePointsOf(item);
  return colourBoxOf(item, ['prof', 'rICC']) ?? (named && profileOfCodePoints(named.primaries, named.transfer));
}
