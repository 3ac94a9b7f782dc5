// The particular cases of the Δ-distance.
import type { DeltaName, PresetName } from '../../../../../shared/contract/regions.ts';
import {
  colourAndEdges,
  colourCovariance,
  colourHistogram,
  colourMoments,
  joined,
  meanColour,
  type NodeDescriptor,
  textureHistogram,
  waveletTexture,
} from './descriptors.ts';
import { NONA, type Partition, partition, QUAD, type TreeNode } from './partition.ts';
import { regionShape } from './shape.ts';

export interface Preset {
  partition: Partition;
  descriptor: NodeDescriptor;
  delta: DeltaName;
  /** w_n */
  weight(node: TreeNode): number;
  /** The root is compared by so many first features, and the other nodes by the rest. */
  rootFeatures?: number;
  /** Makes the tree adaptive: a node whose colours spread by fewer levels than this is not split. */
  uniformBelow?: number;
  /**
   * Shortens the codes of the lower bound, which changes speed and no result. They then hold the means of
   * the nodes on a grid of this `side` instead of each node, or only so many of the `features`.
   */
  lowerBound?: { side?: number; features?: number };
}

const byLevel = (node: TreeNode) => 4 ** -node.level;
const byArea = (node: TreeNode) => node.rect[2] * node.rect[3];
const equally = () => 1;
const leavesOnly = (node: TreeNode) => Number(node.leaf);

const fourLevels = partition(QUAD, QUAD, QUAD);
/** For long descriptors. A fourth level of histograms would take over 500 MB for 100,000 photos. */
const threeLevels = partition(QUAD, QUAD);

export const PRESETS: Record<PresetName, Preset> = {
  jomier: { partition: fourLevels, descriptor: colourMoments, delta: 'l2', weight: byLevel, lowerBound: { side: 2 } },
  kim: { partition: threeLevels, descriptor: regionShape, delta: 'l1', weight: equally },
  lin: {
    partition: threeLevels,
    descriptor: joined(meanColour, colourHistogram),
    delta: 'l2',
    weight: byLevel,
    rootFeatures: meanColour.length,
    lowerBound: { side: 2 },
  },
  lu: { partition: threeLevels, descriptor: colourHistogram, delta: 'l2', weight: byLevel, lowerBound: { side: 2 } },
  luo: { partition: partition(NONA, QUAD), descriptor: colourCovariance, delta: 'l1', weight: leavesOnly },
  malki: {
    partition: threeLevels,
    descriptor: joined(colourHistogram, textureHistogram),
    delta: 'l1',
    weight: equally,
    lowerBound: { features: 64 },
  },
  remias: { partition: partition(NONA, NONA), descriptor: waveletTexture, delta: 'l2', weight: equally },
  adaptive: {
    partition: fourLevels,
    descriptor: colourMoments,
    delta: 'l2',
    weight: byArea,
    uniformBelow: 16,
    lowerBound: { side: 2 },
  },
};

/** Tessera's own case, for layout search without a preset. */
export const DEFAULT_LAYOUT: Preset = {
  partition: threeLevels,
  descriptor: colourAndEdges,
  delta: 'l1',
  weight: byLevel,
  lowerBound: { side: 2 },
};
