// How the HEVC tiles of a HEIC make up a picture: their grid, its crop and turn, and its alpha.
import { areaOf, MAX_PIXELS_IN_MEMORY, type Size } from '../size.ts';
import { dataOf, type Heif, type HeifItem, itemsFor, orientationOfProperties, propertyOf } from './heifItems.ts';

export interface Area extends Size {
  left: number;
  top: number;
}

export interface TiledPicture {
  item: HeifItem;
  /** Row by row. A picture in one piece is its own tile. */
  tiles: HeifItem[];
  columns: number;
  tile: Size;
  /** The part of the tiles that is shown. */
  crop: Area;
  /** As in EXIF. It applies after the crop. */
  orientation: number;
}

export interface HevcPicture extends TiledPicture {
  alpha?: TiledPicture;
}

const ALPHA = /^urn:mpeg:(hevc:2015:auxid:1|mpegB:cicp:systems:auxiliary:alpha)\0/;

function storedSizeOf(item: HeifItem | undefined): Size | undefined {
  const extents = item && propertyOf(item, 'ispe');
  return extents && { width: extents.readUInt32BE(4), height: extents.readUInt32BE(8) };
}

/** The clean aperture is four fractions: its size, and the offset of its centre from the picture's. */
function cropOf(item: HeifItem, stored: Size): Area {
  const aperture = propertyOf(item, 'clap');
  if (!aperture) return { left: 0, top: 0, ...stored };
  const [width, height, x, y] = [0, 8, 16, 24].map((at) => aperture.readInt32BE(at) / aperture.readInt32BE(at + 4));
  const [left, top] = [x + (stored.width - width) / 2, y + (stored.height - height) / 2].map(Math.floor);
  return { left, top, width: Math.round(width), height: Math.round(height) };
}

const liesIn = ({ left, top, width, height }: Area, size: Size) =>
  left >= 0 && top >= 0 && width > 0 && height > 0 && left + width <= size.width && top + height <= size.height;

function tiledPictureOf(item: HeifItem): TiledPicture | undefined {
  const isGrid = item.type === 'grid';
  const tiles = isGrid ? (item.references.dimg ?? []) : [item];
  const [rows, columns] = isGrid ? [2, 3].map((at) => dataOf(item)[at] + 1) : [1, 1];
  const [stored, tile] = [storedSizeOf(item), storedSizeOf(tiles[0])];
  if (!stored || !tile || tiles.length !== rows * columns || tiles.some(({ type }) => type !== 'hvc1'))
    return undefined;
  const crop = cropOf(item, stored);
  const cropAt = item.properties.findIndex(({ type }) => type === 'clap');
  const isTurnedFirst = cropAt > 0 && orientationOfProperties(item.properties.slice(0, cropAt)) !== 1;
  const isCovered = liesIn(crop, { width: columns * tile.width, height: rows * tile.height });
  if (isTurnedFirst || !isCovered || Math.max(areaOf(crop), areaOf(tile)) > MAX_PIXELS_IN_MEMORY) return undefined;
  return { item, tiles, columns, tile, crop, orientation: orientationOfProperties(item.properties) };
}

/** Gives nothing for a picture that is made in any other way than cameras make theirs. */
export function hevcPictureOf(heif: Heif, item: HeifItem): HevcPicture | undefined {
  const picture = tiledPictureOf(item);
  const isAlpha = (other: HeifItem) => ALPHA.test(propertyOf(other, 'auxC')?.toString('latin1', 4) ?? '');
  const alphaItem = itemsFor(heif, item, 'auxl').find(isAlpha);
  if (!picture || !alphaItem) return picture;
  const alpha = tiledPictureOf(alphaItem);
  const { crop, orientation } = picture;
  const fits =
    alpha?.orientation === orientation && alpha.crop.width === crop.width && alpha.crop.height === crop.height;
  return fits ? { ...picture, alpha } : undefined;
}
