// The lookup tables of the quantised scan: for each feature and code, a lower bound of what it adds to Δ.
import type { DeltaName } from '../../../../../shared/contract/regions.ts';
import { sumOf } from '../../../../compute/groups.ts';
import type { RowFormat } from './nodeGroups.ts';
import { type Quantiser, RANGES } from './quantiser.ts';
import { comparedFeatures } from './terms.ts';

export const MAX_SUM = 0xffff;
/** The entry of a typical photo. Larger ones would often overflow a byte, and smaller ones round more away. */
const TYPICAL_ENTRY = 14;
/** Likewise for the sum of one group's squares, most of which may come from a few features. */
const TYPICAL_SQUARES = 400;
/** Keeps a bound below the distance in spite of floating-point error. */
const SAFETY = 0.9999;

export interface LookupTables {
  entries: Uint8Array;
  /** If the entries are squares, what the root of each group's sum is multiplied by. */
  factors?: number[];
  /** How many units of a bound make a Δ of 1. */
  scale: number;
}

/** `row` holds the query's pooled nodes. */
export function tablesFor(row: Uint8Array, format: RowFormat, quantiser: Quantiser, delta: DeltaName): LookupTables {
  const { preset, groups, features, stride } = format;
  const costs = new Float32Array(row.length * RANGES);
  const typical = groups.map(({ nodes }, group) => {
    const [first, end] = comparedFeatures(preset, nodes[0] === 0);
    // Two means are each rounded to whole numbers.
    const rounding = nodes.length > 1 ? 1 : 0;
    let sum = 1;
    for (let position = 0; position < features.length; position++) {
      if (features[position] < first || features[position] >= end) continue;
      const index = group * stride + position;
      for (let range = index * RANGES; range < (index + 1) * RANGES; range++) {
        const gap = Math.max(0, quantiser.gap(range, row[index]) - rounding);
        costs[range] = delta === 'l2' ? gap * gap : gap;
        sum += quantiser.shares[range] * costs[range];
      }
    }
    return sum;
  });
  const entriesAt = (units: number[]) => {
    const entries = new Uint8Array(costs.length);
    units.forEach((unit, group) => {
      for (let range = group * stride * RANGES; range < (group + 1) * stride * RANGES; range++)
        entries[range] = Math.min(255, SAFETY * unit * costs[range]);
    });
    return entries;
  };

  if (delta === 'l2') {
    const units = typical.map((squares) => TYPICAL_SQUARES / squares);
    const scale = MAX_SUM / 2 / sumOf(groups.map(({ weight }, group) => weight * Math.sqrt(typical[group])));
    const factors = groups.map(({ weight }, group) => (scale * weight) / Math.sqrt(units[group]));
    return { entries: entriesAt(units), factors, scale };
  }
  const distance = sumOf(groups.map(({ weight }, group) => weight * typical[group]));
  const scale = Math.min(TYPICAL_ENTRY * row.length, MAX_SUM / 2) / distance;
  return { entries: entriesAt(groups.map(({ weight }) => scale * weight)), scale };
}
