// The sizes at which a query is sought.
import type { Rect } from '../../../../../shared/contract/query.ts';
import type { SearchWindow } from './cascade.ts';
import { SIDE } from './mosaic.ts';

/** The side of a square window, in fractions of the photo. Smaller ones match almost any photo by chance. */
const MIN_WINDOW_SIDE = 3.6 / SIDE;
const UNCHANGED = [1, 1] as const;
const GAINS = [
  [0.97, 1.03],
  [0.91, 0.97],
  [1.03, 1.1],
] as const;

/** The sides of the square windows in which a small crop is sought. */
const SMALL_SIDES = [0.225, 0.197, 0.173, 0.152, 0.133, 0.117];

/** One size of the query, for photos of any shape. */
export interface WindowScale {
  /** Undefined where a photo of that aspect ratio has no room for it. */
  windowIn(aspect: number): SearchWindow | undefined;
  /** Whether the exact fit may change the size. */
  zooms: boolean;
  /** How many photos go on to the exact fit. */
  shortlist: number;
}

export interface WindowPlan {
  /** The first fits every photo. */
  sizes: WindowScale[];
  /** In levels: how far a cascade's sum may fall behind those of the most successful size. */
  leeway: number;
  /** The most stages of tests in a cascade. More tell a true match better, but overflow the sums of areas that are only alike. */
  stages: number;
}

/** Windows of the query's own shape, from the largest that fits the photo down to the smallest. */
function scalePyramid(
  queryAspect: number,
  step: number,
  gains: SearchWindow['gains'],
  shortlist: number,
): WindowScale[] {
  const scales = Math.ceil(Math.log(1 / MIN_WINDOW_SIDE) / Math.log(step));
  return Array.from({ length: scales }, (_, index) => ({
    zooms: true,
    shortlist,
    windowIn(aspect) {
      const shape = queryAspect / aspect;
      const scale = step ** -(index + 0.3);
      const [width, height] = [scale * Math.min(1, shape), scale * Math.min(1, 1 / shape)];
      if (index > 0 && Math.sqrt(width * height) < MIN_WINDOW_SIDE) return undefined;
      return { width, height, sizeSlack: (step - 1) / 2, gains };
    },
  }));
}

/** A pattern is sought at the same share of each photo, as in the paper, and in its own shape at every size. */
export function patternPlan([, , width, height]: Rect, queryAspect: number): WindowPlan {
  const window = { width, height, sizeSlack: 0, gains: UNCHANGED };
  const own = { windowIn: () => window, zooms: false, shortlist: 500 };
  // Positions on the grid are at the very end of a cascade's reach, and are just where quadrants lie.
  const isWholeCells = Number.isInteger(width * SIDE) && Number.isInteger(height * SIDE);
  const onGrid = isWholeCells ? [{ windowIn: () => ({ ...window, onGrid: true }), zooms: false, shortlist: 32 }] : [];
  return { sizes: [own, ...onGrid, ...scalePyramid(queryAspect, 1.3, UNCHANGED, 32)], leeway: 16, stages: 7 };
}

/** A crop or a screenshot is sought at closer sizes, and a little brighter and darker too. */
export function subimagePlan(queryAspect: number): WindowPlan {
  return { sizes: GAINS.flatMap((gains) => scalePyramid(queryAspect, 1.15, gains, 80)), leeway: 40, stages: 12 };
}

/** A small crop is sought in mosaics that show `1 / magnification` of each side of their photos. */
export function smallCropPlan(queryAspect: number, magnification: number, shortlist: number): WindowPlan {
  const sizes = GAINS.flatMap((gains) =>
    SMALL_SIDES.map((side) => ({
      zooms: true,
      shortlist,
      windowIn(aspect: number) {
        const stretch = Math.sqrt(queryAspect / aspect);
        const [width, height] = [stretch, 1 / stretch].map((factor) => Math.min(1, magnification * side * factor));
        return { width, height, sizeSlack: 0.07, gains };
      },
    })),
  );
  return { sizes, leeway: 40, stages: 12 };
}
