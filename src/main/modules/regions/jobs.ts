import type { Rect } from '../../../shared/contract/query.ts';
import type { ObjectMap } from '../../../shared/contract/regions.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { nested, relativeTo } from '../../../shared/regions.ts';
import { patchTokens } from '../../compute/embedding/segments.ts';
import type { Pixels } from '../../compute/pixels.ts';
import { resample } from '../../compute/resample.ts';
import { readThumbnail } from '../../media/thumbnail.ts';
import { embedPicture } from '../../models/runtime.ts';
import { findObjects } from './algorithm/meaning/objects.ts';
import { closeUpOf, outlineByTokens } from './algorithm/meaning/outline.ts';
import { SELECTION_CLOSE_UP, selectionToken } from './algorithm/meaning/selection.ts';
import { CHECK_SIDE, type Check, check } from './algorithm/mosaic/check.ts';
import { GridFitter, patternGrid, QUERY_GRID_SIDE } from './algorithm/mosaic/fitter.ts';
import { placeSmallCrop } from './algorithm/mosaic/smallCrop.ts';
import type { Pattern } from './algorithm/pattern.ts';

/** A multiple of the sides at which a region is compared. */
const REGION_SIZE = { width: 96, height: 96 };
/** As the model sees a picture. */
const CLOSE_UP_SIZE = { width: 224, height: 224 };
/** How many areas one job checks for a small crop. */
const SMALL_CROP_AREAS = 16;

let fitter: GridFitter | undefined;

interface Area {
  thumbnail: string;
  rect: Rect;
}

interface Sought {
  region: Pixels;
  pattern: Pattern;
  ignoresColour?: boolean;
}

const gridOf = ({ region, pattern, ignoresColour }: Sought, side: number) => ({
  ...patternGrid(region, pattern, side),
  ignoresColour,
});

const readIfThere = (thumbnail: string) => readThumbnail(thumbnail).catch(() => null);

const readQueryThumbnail = (thumbnail: string) =>
  readThumbnail(thumbnail).catch(() => {
    throw new TesseraError('unreadable', 'The thumbnail of this photo is being made again. Try again in a moment.');
  });

const tokensOf = async (modelsFolder: string, pixels: Pixels) =>
  patchTokens(await embedPicture(modelsFolder, 'subject', pixels));

export const regionsJobs = {
  /** An area of a picture, stretched to a square. */
  async readRegion({ thumbnail, rect }: Area): Promise<Pixels> {
    return resample(await readQueryThumbnail(thumbnail), REGION_SIZE, rect);
  },

  async findObjects({ thumbnail, modelsFolder }: { thumbnail: string; modelsFolder: string }): Promise<ObjectMap> {
    const pixels = await readQueryThumbnail(thumbnail);
    return findObjects(await tokensOf(modelsFolder, pixels), pixels);
  },

  async lookAtSelection({ thumbnail, rect, modelsFolder }: Area & { modelsFolder: string }): Promise<Float32Array> {
    const closeUp = closeUpOf(rect, SELECTION_CLOSE_UP);
    const pixels = resample(await readQueryThumbnail(thumbnail), CLOSE_UP_SIZE, closeUp);
    return selectionToken(await tokensOf(modelsFolder, pixels), relativeTo(closeUp, rect));
  },

  /** A match keeps its rectangle if its thumbnail cannot be read. */
  async outlineClosely(input: Area & { target: number[]; modelsFolder: string }): Promise<Rect> {
    const pixels = await readIfThere(input.thumbnail);
    if (!pixels) return input.rect;
    const closeUp = closeUpOf(input.rect);
    const tokens = await tokensOf(input.modelsFolder, resample(pixels, CLOSE_UP_SIZE, closeUp));
    return nested(closeUp, outlineByTokens(tokens, Float32Array.from(input.target)));
  },

  /** Null for a thumbnail that cannot be read, whose photo then keeps the rank that its mosaic gave it. */
  async checkMatches(input: Sought & { matches: Area[]; moves: boolean }): Promise<(Check | null)[]> {
    const query = gridOf(input, CHECK_SIDE);
    return Promise.all(
      input.matches.map(async ({ thumbnail, rect }) => {
        const pixels = await readIfThere(thumbnail);
        fitter ??= new GridFitter();
        return pixels && check(fitter, query, pixels, rect, input.moves);
      }),
    );
  },

  /** The best check of each thumbnail, or null where no area of it was worth one. */
  async seekSmallCrop(input: Sought & { aspect: number; thumbnails: string[] }): Promise<(Check | null)[]> {
    const read = await Promise.all(input.thumbnails.map(readIfThere));
    const photos = read.filter((pixels) => pixels !== null);
    const query = gridOf(input, CHECK_SIDE);
    const best = new Map<Pixels | null, Check>();
    fitter ??= new GridFitter();
    for (const { id, rect } of placeSmallCrop(gridOf(input, QUERY_GRID_SIDE), input.aspect, photos, SMALL_CROP_AREAS)) {
      const checked = check(fitter, query, photos[id], rect, true);
      if (checked.mismatch < (best.get(photos[id])?.mismatch ?? Infinity)) best.set(photos[id], checked);
    }
    return read.map((pixels) => best.get(pixels) ?? null);
  },
};

type RegionsJobs = typeof regionsJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends RegionsJobs {}
}
