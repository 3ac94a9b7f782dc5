// Lower bounds of the Δ-distance from a few vectors.
//
// The paper filters on the distance at one coarse level, which bounds Δ only if a parent is the mean of its
// children. A summary is such a mean, made from the nodes themselves. For any norm, Σ w‖a − b‖ ≥ (Σ w)‖ā − b̄‖, so
// summaries bound Δ whatever the descriptor.

import { sumOf } from '../../../../compute/groups.ts';
import type { Preset } from './presets.ts';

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

/** Beside the root, a summary of the nodes in each cell of the preset's grid; without one, every node by itself. */
export function boundFor(preset: Preset): Bound {
  const weights = nodeWeights(preset);
  const counted = [...weights.keys()].filter((node) => weights[node] > 0);
  const side = preset.sketch?.side;
  const groupOf = (node: number) => {
    const [x, y, width, height] = preset.partition[node].rect;
    return node === 0 || !side ? node : `${Math.floor((x + width / 2) * side)} ${Math.floor((y + height / 2) * side)}`;
  };
  return [...Map.groupBy(counted, groupOf).values()].map((nodes) => {
    const weight = sumOf(nodes.map((node) => weights[node]));
    return { nodes, weight, shares: nodes.map((node) => weights[node] / weight) };
  });
}

/** How a row holds a tree's summaries: these features of each, one summary to each `stride` bytes. */
export interface RowFormat {
  preset: Preset;
  summaries: Bound;
  features: number[];
  stride: number;
}

/** The `count` features that differ most from tree to tree. Leaving out the others only lowers a bound. */
export function mostTelling({ descriptor: { length } }: Preset, trees: readonly Uint8Array[], count: number): number[] {
  const gaps = new Float64Array(length);
  for (let index = 1; index < trees.length; index++) {
    const [tree, other] = [trees[index], trees[index >> 1]];
    for (let at = 0; at < tree.length; at++) gaps[at % length] += Math.abs(tree[at] - other[at]);
  }
  return [...gaps.keys()].sort((a, b) => gaps[b] - gaps[a]).slice(0, count);
}

/** Fills a row with the weighted mean of each summary's nodes. */
export function summarise(tree: Uint8Array, { preset, summaries, features, stride }: RowFormat, row: Uint8Array) {
  const { length } = preset.descriptor;
  summaries.forEach(({ nodes, shares }, summary) => {
    for (let place = 0; place < features.length; place++) {
      const feature = features[place];
      let sum = 0.5;
      for (let index = 0; index < nodes.length; index++) sum += shares[index] * tree[nodes[index] * length + feature];
      row[summary * stride + place] = sum;
    }
  });
  return row;
}
