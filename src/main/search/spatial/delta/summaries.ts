// Lower bounds of the Δ-distance from a few vectors.
//
// The paper filters on the distance at one coarse level, which bounds Δ only if a parent is the mean of its
// children. A summary is such a mean, made from the nodes themselves. For any norm, Σ w‖a − b‖ ≥ (Σ w)‖ā − b̄‖, so
// summaries bound Δ whatever the descriptor.
import type { Preset } from '../../../features/spatial/presets.ts';
import { sumOf } from '../../groups/groups.ts';

export interface Summary {
  nodes: number[];
  /** Each node's share of the summary. */
  shares: number[];
  /** Σ w_n / W over its nodes. */
  weight: number;
}

/** Summaries that cover every node once. */
export type Bound = Summary[];

/** w_n / W for each node. */
export function nodeWeights({ partition, weight }: Preset): number[] {
  const weights = partition.map((node) => node.paths * weight(node));
  const total = sumOf(weights);
  return weights.map((own) => own / total);
}

/** Two ever tighter bounds. Beside the root, one has a summary of the whole photo, and one of each quarter. */
export function boundsFor(preset: Preset): Bound[] {
  const weights = nodeWeights(preset);
  const counted = [...weights.keys()].filter((node) => weights[node] > 0);
  return [1, 2].map((side) => {
    const groupOf = (node: number) => {
      const [x, y, width, height] = preset.partition[node].rect;
      return node === 0 ? 'root' : `${Math.floor((x + width / 2) * side)} ${Math.floor((y + height / 2) * side)}`;
    };
    return [...Map.groupBy(counted, groupOf).values()].map((nodes) => {
      const weight = sumOf(nodes.map((node) => weights[node]));
      return { nodes, weight, shares: nodes.map((node) => weights[node] / weight) };
    });
  });
}

/** Fills a row with the weighted mean of each summary's nodes. */
export function summarise(tree: Uint8Array, summaries: Bound, row: Uint8Array): Uint8Array {
  const length = row.length / summaries.length;
  summaries.forEach(({ nodes, shares }, summary) => {
    for (let feature = 0; feature < length; feature++) {
      let sum = 0.5;
      for (let index = 0; index < nodes.length; index++) sum += shares[index] * tree[nodes[index] * length + feature];
      row[summary * length + feature] = sum;
    }
  });
  return row;
}
