// What the sketch's kernel looks up: for each value and range, no more than a photo in that range adds to Δ.
import type { DeltaName } from '../../../../../shared/contract/regions.ts';
import { sumOf } from '../../../../compute/groups.ts';
import { RANGES, type Ranges } from './ranges.ts';
import type { RowFormat } from './summaries.ts';
import { comparedFeatures } from './terms.ts';

export const MAX_SUM = 0xffff;
/** The entry of a typical photo. Larger ones would often overflow a byte, and smaller ones round more away. */
const TYPICAL_ENTRY = 14;
/** Likewise for the sum of one summary's squares, most of which may come from a few features. */
const TYPICAL_SQUARES = 400;
/** Keeps a bound below the distance in spite of floating-point error. */
const SAFETY = 0.9999;

export interface Tables {
  entries: Uint8Array;
  /** If the entries are squares, what the root of each summary's sum is multiplied by. */
  factors?: number[];
  /** How many units of a bound make a Δ of 1. */
  scale: number;
}

/** `row` holds the query's summaries. */
export function tablesFor(row: Uint8Array, layout: RowFormat, ranges: Ranges, delta: DeltaName): Tables {
  const { preset, summaries, features, stride } = layout;
  const costs = new Float32Array(row.length * RANGES);
  const typical = summaries.map(({ nodes }, summary) => {
    const [first, end] = comparedFeatures(preset, nodes[0] === 0);
    // Two means are each rounded to whole numbers.
    const rounding = nodes.length > 1 ? 1 : 0;
    let sum = 1;
    for (let place = 0; place < features.length; place++) {
      if (features[place] < first || features[place] >= end) continue;
      const index = summary * stride + place;
      for (let range = index * RANGES; range < (index + 1) * RANGES; range++) {
        const gap = Math.max(0, ranges.gap(range, row[index]) - rounding);
        costs[range] = delta === 'l2' ? gap * gap : gap;
        sum += ranges.shares[range] * costs[range];
      }
    }
    return sum;
  });
  const entriesAt = (units: number[]) => {
    const entries = new Uint8Array(costs.length);
    units.forEach((unit, summary) => {
      for (let range = summary * stride * RANGES; range < (summary + 1) * stride * RANGES; range++)
        entries[range] = Math.min(255, SAFETY * unit * costs[range]);
    });
    return entries;
  };

  if (delta === 'l2') {
    const units = typical.map((squares) => TYPICAL_SQUARES / squares);
    const scale = MAX_SUM / 2 / sumOf(summaries.map(({ weight }, summary) => weight * Math.sqrt(typical[summary])));
    const factors = summaries.map(({ weight }, summary) => (scale * weight) / Math.sqrt(units[summary]));
    return { entries: entriesAt(units), factors, scale };
  }
  const distance = sumOf(summaries.map(({ weight }, summary) => weight * typical[summary]));
  const scale = Math.min(TYPICAL_ENTRY * row.length, MAX_SUM / 2) / distance;
  return { entries: entriesAt(summaries.map(({ weight }) => scale * weight)), scale };
}
