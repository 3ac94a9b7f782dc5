// Lower bounds of the Δ-distance from a few vectors.
//
// The paper filters on the distance at one coarse level, which bounds Δ only if a parent is the mean of its
// children. A summary is such a mean, made from the nodes themselves. For any norm, Σ w‖a − b‖ ≥ (Σ w)‖ā − b̄‖, so
// summaries bound Δ whatever the descriptor.
import type { Preset } from '../../../features/spatial/presets.ts';

export interface Summary {
  members: { node: number; weight: number }[];
  weight: number;
}

/** w_n for each node. */
export function nodeWeights({ partition, weight }: Preset): number[] {
  return partition.map((node) => node.paths * weight(node));
}

/** All nodes below the root, then those in each quarter of the photo. */
export function summariesOf(preset: Preset): { whole: Summary; quarters: Summary[] } {
  const below = nodeWeights(preset)
    .map((weight, node) => ({ node, weight }))
    .filter(({ node, weight }) => node > 0 && weight > 0);
  const quarterOf = ({ node }: { node: number }) => {
    const [x, y, width, height] = preset.partition[node].rect;
    return `${x + width / 2 < 0.5} ${y + height / 2 < 0.5}`;
  };
  const summary = (members: Summary['members']) => ({
    members,
    weight: members.reduce((sum, { weight }) => sum + weight, 0),
  });
  return { whole: summary(below), quarters: [...Map.groupBy(below, quarterOf).values()].map(summary) };
}

/** Writes the weighted mean of the summary's nodes. */
export function summarise(tree: Uint8Array, { members, weight }: Summary, mean: Uint8Array): void {
  const { length } = mean;
  for (let feature = 0; feature < length; feature++) {
    let sum = 0;
    for (const member of members) sum += member.weight * tree[member.node * length + feature];
    mean[feature] = Math.round(sum / weight);
  }
}
