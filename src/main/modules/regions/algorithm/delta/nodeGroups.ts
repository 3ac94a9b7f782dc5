// Lower bounds of the Δ-distance from a few vectors.
//
// The paper filters on the distance at one coarse level, which bounds Δ only if a parent is the mean of its
// children. Pooling a group of nodes makes such a mean. For any norm, Σ w‖a − b‖ ≥ (Σ w)‖ā − b̄‖, so
// pooled nodes bound Δ whatever the descriptor.

import { sumOf } from '../../../../compute/groups.ts';
import type { Preset } from './presets.ts';

export interface NodeGroup {
  nodes: number[];
  /** Each node's share of the group. */
  shares: number[];
  /** Σ w_n / W over its nodes. */
  weight: number;
}

/** w_n / W for each node n, where W = Σ w_n. */
export function nodeWeights({ partition, weight }: Preset): number[] {
  const weights = partition.map((node) => node.paths * weight(node));
  const total = sumOf(weights);
  return weights.map((own) => own / total);
}

/** Beside the root, a group of the nodes in each cell of the preset's grid; without one, every node by itself. */
export function nodeGroupsOf(preset: Preset): NodeGroup[] {
  const weights = nodeWeights(preset);
  const counted = [...weights.keys()].filter((node) => weights[node] > 0);
  const side = preset.lowerBound?.side;
  const groupOf = (node: number) => {
    const [x, y, width, height] = preset.partition[node].rect;
    return node === 0 || !side ? node : `${Math.floor((x + width / 2) * side)} ${Math.floor((y + height / 2) * side)}`;
  };
  return [...Map.groupBy(counted, groupOf).values()].map((nodes) => {
    const weight = sumOf(nodes.map((node) => weights[node]));
    return { nodes, weight, shares: nodes.map((node) => weights[node] / weight) };
  });
}

/** How a row holds a tree's pooled nodes: these features of each, one group to each `stride` bytes. */
export interface RowFormat {
  preset: Preset;
  groups: NodeGroup[];
  features: number[];
  stride: number;
}

/** The `count` features that differ most from tree to tree. Leaving out the others only lowers a bound. */
export function mostVariableFeatures(
  { descriptor: { length } }: Preset,
  trees: readonly Uint8Array[],
  count: number,
): number[] {
  const gaps = new Float64Array(length);
  for (let index = 1; index < trees.length; index++) {
    const [tree, other] = [trees[index], trees[index >> 1]];
    for (let at = 0; at < tree.length; at++) gaps[at % length] += Math.abs(tree[at] - other[at]);
  }
  return [...gaps.keys()].sort((a, b) => gaps[b] - gaps[a]).slice(0, count);
}

/** Fills a row with the weighted mean of each group's nodes. */
export function poolNodes(tree: Uint8Array, { preset, groups, features, stride }: RowFormat, row: Uint8Array) {
  const { length } = preset.descriptor;
  groups.forEach(({ nodes, shares }, group) => {
    for (let position = 0; position < features.length; position++) {
      const feature = features[position];
      let sum = 0.5;
      for (let index = 0; index < nodes.length; index++) sum += shares[index] * tree[nodes[index] * length + feature];
      row[group * stride + position] = sum;
    }
  });
  return row;
}
