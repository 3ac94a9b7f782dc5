// The sizes at which a query is sought.
import type { Rect } from '../../../../shared/contract/query.ts';
import { SIDE } from '../../../features/spatial/mosaic.ts';
import { T, type Window } from './probe.ts';

/** One size of the query, for photos of any shape. */
export interface Size {
  /** Undefined where a photo of that aspect ratio has no room for it. */
  windowIn(aspect: number): Window | undefined;
  /** Whether the exact fit may change the size. */
  zooms: boolean;
  /** How many photos go on to the exact fit. */
  shortlist: number;
}

/**
 * From the largest window of the query's own shape that fits the photo, down to the smallest that a mosaic can
 * tell apart.
 */
function ladder(queryAspect: number, step: number, gains: Window['gains'], shortlist: number): Size[] {
  const smallest = T.small / SIDE;
  const rungs = Math.ceil(Math.log(1 / smallest) / Math.log(step));
  return Array.from({ length: rungs }, (_, rung) => ({
    zooms: true,
    shortlist,
    windowIn(aspect) {
      const shape = queryAspect / aspect;
      const scale = step ** -(rung + 0.3);
      const [width, height] = [scale * Math.min(1, shape), scale * Math.min(1, 1 / shape)];
      if (rung > 0 && Math.sqrt(width * height) < smallest) return undefined;
      return { width, height, sizeSlack: (step - 1) / 2, gains };
    },
  }));
}

/** A pattern is sought at the same share of each photo, as in the paper, and in its own shape at every size. */
export function patternSizes([, , width, height]: Rect, queryAspect: number): Size[] {
  const window = { width, height, sizeSlack: 0, gains: [1, 1] } as const;
  return [{ windowIn: () => window, zooms: false, shortlist: 4 * T.K }, ...ladder(queryAspect, T.step, [1, 1], T.K)];
}

/** A crop or a screenshot is sought at closer sizes, and a little brighter and darker too. */
export function subimageSizes(queryAspect: number): Size[] {
  const gains = [
    [0.98, 1.02],
    [0.92, 0.96],
    [1.04, 1.09],
  ] as const;
  return gains.flatMap((range) => ladder(queryAspect, T.sstep, range, T.sK));
}
