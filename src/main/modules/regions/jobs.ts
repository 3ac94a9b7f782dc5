import type { Rect } from '../../../shared/contract/query.ts';
import { TesseraError } from '../../../shared/errors.ts';
import type { Pixels } from '../../compute/pixels.ts';
import { resample } from '../../compute/resample.ts';
import { readThumbnail } from '../../media/thumbnail.ts';
import { CHECK_SIDE, type Check, check } from './algorithm/mosaic/check.ts';
import { GridFitter, patternGrid } from './algorithm/mosaic/fitter.ts';
import type { Pattern } from './algorithm/pattern.ts';

/** A multiple of the sides at which a region is compared. */
const REGION_SIZE = { width: 96, height: 96 };

let fitter: GridFitter | undefined;

interface Area {
  thumbnail: string;
  rect: Rect;
}

export const regionsJobs = {
  /** An area of a picture, stretched to a square. */
  async readRegion({ thumbnail, rect }: Area): Promise<Pixels> {
    const pixels = await readThumbnail(thumbnail).catch(() => {
      throw new TesseraError('unreadable', 'The thumbnail of this photo is being made again. Try again in a moment.');
    });
    return resample(pixels, REGION_SIZE, rect);
  },

  /** Null for a thumbnail that cannot be read, whose photo then keeps the rank that its mosaic gave it. */
  async checkMatches(input: {
    region: Pixels;
    pattern: Pattern;
    matches: Area[];
    moves: boolean;
  }): Promise<(Check | null)[]> {
    const query = patternGrid(input.region, input.pattern, CHECK_SIDE);
    return Promise.all(
      input.matches.map(async ({ thumbnail, rect }) => {
        const pixels = await readThumbnail(thumbnail).catch(() => null);
        fitter ??= new GridFitter();
        return pixels && check(fitter, query, pixels, rect, input.moves);
      }),
    );
  },
};

type RegionsJobs = typeof regionsJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends RegionsJobs {}
}
