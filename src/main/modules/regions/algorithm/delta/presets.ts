// The particular cases of the Δ-distance.
import type { DeltaName, PresetName } from '../../../../../shared/contract/regions.ts';
import {
  colourAndEdges,
  colourCovariance,
  colourHistogram,
  colourMoments,
  type Descriptor,
  joined,
  meanColour,
  textureHistogram,
  waveletTexture,
} from './descriptors.ts';
import { NONA, type Node, type Partition, partition, QUAD } from './partition.ts';
import { regionShape } from './shape.ts';

export interface Preset {
  partition: Partition;
  descriptor: Descriptor;
  delta: DeltaName;
  /** w_n */
  weight(node: Node): number;
  /** The root is compared by so many first features, and the other nodes by the rest. */
  rootFeatures?: number;
  /** Makes the tree adaptive: a node whose colours spread by fewer levels than this is not split. */
  uniformBelow?: number;
  /**
   * Makes the sketch that filtering reads shorter, which changes its speed and no result. It then holds the means of
   * the nodes on a grid of this `side` instead of each node, or only so many of the `features`.
   */
  sketch?: { side?: number; features?: number };
}

const byLevel = (node: Node) => 4 ** -node.level;
const byArea = (node: Node) => node.rect[2] * node.rect[3];
const equally = () => 1;
const leavesOnly = (node: Node) => Number(node.leaf);

const fourLevels = partition(QUAD, QUAD, QUAD);
/** For long descriptors. A fourth level of histograms would take over 500 MB for 100,000 photos. */
const threeLevels = partition(QUAD, QUAD);

export const PRESETS: Record<PresetName, Preset> = {
  jomier: { partition: fourLevels, descriptor: colourMoments, delta: 'l2', weight: byLevel, sketch: { side: 2 } },
  kim: { partition: threeLevels, descriptor: regionShape, delta: 'l1', weight: equally },
  lin: {
    partition: threeLevels,
    descriptor: joined(meanColour, colourHistogram),
    delta: 'l2',
    weight: byLevel,
    rootFeatures: meanColour.length,
    sketch: { side: 2 },
  },
  lu: { partition: threeLevels, descriptor: colourHistogram, delta: 'l2', weight: byLevel, sketch: { side: 2 } },
  luo: { partition: partition(NONA, QUAD), descriptor: colourCovariance, delta: 'l1', weight: leavesOnly },
  malki: {
    partition: threeLevels,
    descriptor: joined(colourHistogram, textureHistogram),
    delta: 'l1',
    weight: equally,
    sketch: { features: 64 },
  },
  remias: { partition: partition(NONA, NONA), descriptor: waveletTexture, delta: 'l2', weight: equally },
  adaptive: {
    partition: fourLevels,
    descriptor: colourMoments,
    delta: 'l2',
    weight: byArea,
    uniformBelow: 16,
    sketch: { side: 2 },
  },
};

/** Tessera's own case, for layout search without a preset. */
export const DEFAULT_LAYOUT: Preset = {
  partition: threeLevels,
  descriptor: colourAndEdges,
  delta: 'l1',
  weight: byLevel,
  sketch: { side: 2 },
};
