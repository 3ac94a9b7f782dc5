// Each kind of part as a term of the canvas's distance.
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { FeatureSet, Rect } from '../../../shared/contract/query.ts';
import { coverageOf, type Paint } from '../../../shared/paint.ts';
import { paletteOf } from '../../../shared/palette.ts';
import { intersection, WHOLE } from '../../../shared/regions.ts';
import type { Likeness } from '../../compute/likeness.ts';
import type { Neighbour } from '../../compute/nearest.ts';
import type { MosaicStore } from '../regions/index.ts';
import type { Layer } from './algorithm/layers.ts';
import { sketchMeasurer } from './algorithm/sketch.ts';
import { colourMatcher } from './colours.ts';

export type Part = CheckedInput<'search.canvas'>['query']['parts'][number];

/** Up to these distances a part is there. Those of parts of photos have the typical photo at 1. */
const GOOD_PART: Record<FeatureSet, number> = { paper: 0.55, classic: 0.55, learned: 0.75 };
const GOOD_SKETCH = 0.27;
/** Paint that may lie anywhere is there once a quarter of its area is. */
const GOOD_PATCH = 0.5;

export interface Term {
  weight: number;
  /** The greatest distance at which a photo has what the term asks for. */
  limit: number;
  /** Photos that deserve measuring, beside those that a scan of the whole canvas finds. */
  candidates(count: number): Promise<number[]>;
  measure(ids: readonly number[]): Promise<Neighbour[]>;
  /** Where its parts lie in a photo that has been measured. */
  outlines(match: Neighbour): [Part, Rect][];
}

export function photoTerm(part: Part, likeness: Likeness): Term {
  return {
    weight: part.weight,
    limit: GOOD_PART[likeness.features],
    candidates: async (count) => (await likeness.nearest(count)).map(({ id }) => id),
    measure: async (ids) => likeness.measure(ids),
    outlines: ({ rect = part.at }) => [[part, rect]],
  };
}

/** All paint that stays in place is one term, so that a sketch in many colours does not outweigh a part of a photo. */
export function sketchTerm(store: MosaicStore, parts: readonly Part[], layer: Layer): Term {
  const measure = sketchMeasurer(layer);
  const shifts = new Map<number, [number, number]>();
  return {
    weight: Math.max(...parts.map(({ weight }) => weight)),
    limit: GOOD_SKETCH,
    candidates: async () => [],
    measure: async (ids) =>
      ids
        .filter((id) => store.rows.slots.has(id))
        .map((id) => {
          const { distance, shift } = measure(store.rows.row(id));
          shifts.set(id, shift);
          return { id, distance };
        }),
    outlines({ id }) {
      const [dx, dy] = shifts.get(id) ?? [0, 0];
      return parts.map((part) => [
        part,
        intersection([part.at[0] + dx, part.at[1] + dy, part.at[2], part.at[3]], WHOLE),
      ]);
    },
  };
}

/** Paint that may lie anywhere asks for at least its own area in its colours. */
export async function patchTerm(store: MosaicStore, part: Part, paint: Paint, within: Int32Array): Promise<Term> {
  const colours = paletteOf(paint).map(({ colour, share }) => ({ colour, share: share * coverageOf(paint) }));
  const { shortlist, measure, outline } = await colourMatcher(store, colours, true);
  return {
    weight: part.weight,
    limit: GOOD_PATCH,
    candidates: async (count) => shortlist(within, count),
    measure: async (ids) => ids.filter((id) => store.rows.slots.has(id)).map(measure),
    outlines: ({ id }) => [[part, store.rows.slots.has(id) ? outline(id) : part.at]],
  };
}
