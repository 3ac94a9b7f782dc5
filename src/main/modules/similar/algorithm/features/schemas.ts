// The three descriptors that need no model. Searches scale each feature by its spread, so units only set precision.

import { COLOUR_BINS, HUE_BINS } from '../../../../compute/features/colourHistograms.ts';
import { GRADIENT_BINS, OUTLINE_BINS, PATTERN_BINS } from '../../../../compute/features/textureHistograms.ts';
import { LEVEL_BINS, type Measurements } from './measure.ts';
import { type FeatureBlock, type FeatureSchema, repeatQualities } from './schema.ts';

interface StoredBlock extends FeatureBlock {
  from: keyof Measurements;
  toStored(value: number, index: number): number;
}

const MOMENTS = [
  ...repeatQualities(3, 'hue'),
  ...repeatQualities(3, 'saturation'),
  ...repeatQualities(3, 'brightness'),
];
const DETAIL_BANDS = [...repeatQualities(6, 'fineTexture'), ...repeatQualities(3, 'coarseTexture')];
/** The low band's mean is the picture's brightness, and its deviation the contrast between large areas. */
const BAND_MEANS = [...DETAIL_BANDS, ...repeatQualities(1, 'brightness')];
const BAND_DEVIATIONS = [...DETAIL_BANDS, ...repeatQualities(1, 'coarseTexture')];
const EDGES = repeatQualities(18, 'edges');
const COLOURS = repeatQualities(COLOUR_BINS, 'hue', 'saturation', 'brightness');

/** Third moments run from -128 to 128. */
const unsigned = (moment: number, index: number) => (index % 3 === 2 ? moment + 128 : moment);

function scalars(
  from: StoredBlock['from'],
  qualities: FeatureBlock['qualities'],
  toStored: StoredBlock['toStored'],
  importance = qualities.length,
): StoredBlock {
  return { from, qualities, toStored, importance, whiteningExponent: 1 };
}

/** Square roots keep a few full bins from drowning the rest. */
function histogram(from: StoredBlock['from'], qualities: FeatureBlock['qualities'], importance: number): StoredBlock {
  return { from, qualities, importance, whiteningExponent: 0.5, toStored: (share) => 255 * Math.sqrt(share) };
}

function paperFeatures(kind: string, texture: StoredBlock): FeatureSchema<StoredBlock> {
  const colour = scalars('colourMoments', MOMENTS, (moment, index) => 256 * unsigned(moment, index));
  return {
    kind,
    bytesPerValue: 2,
    power: 1,
    blocks: [colour, texture, scalars('edgeStructure', EDGES, (count) => count)],
  };
}

export const paperSchema = paperFeatures(
  'paper',
  scalars('bandMeans', BAND_MEANS, (mean) => 256 * mean),
);

/** The paper's 37, with deviations for texture. */
export const grouperSchema = paperFeatures(
  'grouper',
  scalars('bandDeviations', BAND_DEVIATIONS, (deviation) => 256 * deviation),
);

export const classicSchema: FeatureSchema<StoredBlock> = {
  kind: 'classic',
  bytesPerValue: 1,
  power: 1,
  blocks: [
    scalars('colourMoments', MOMENTS, unsigned, 0.4),
    scalars('bandMeans', BAND_MEANS, (mean) => 16 * Math.sqrt(mean), 0.2),
    scalars('edgeStructure', EDGES, (count) => 8 * Math.sqrt(count), 0.2),
    histogram('whole', COLOURS, 1),
    histogram('centre', COLOURS, 1),
    histogram('coherent', COLOURS, 1),
    // One axis each, so that two of them still count when the third is switched off.
    histogram('hues', repeatQualities(HUE_BINS, 'hue'), 0.2),
    histogram('saturations', repeatQualities(LEVEL_BINS, 'saturation'), 0.1),
    histogram('values', repeatQualities(LEVEL_BINS, 'brightness'), 0.1),
    histogram('finePatterns', repeatQualities(PATTERN_BINS, 'fineTexture'), 1),
    histogram('coarsePatterns', repeatQualities(PATTERN_BINS, 'coarseTexture'), 1),
    histogram('gradients', repeatQualities(GRADIENT_BINS, 'edges'), 0.5),
    histogram('outlines', repeatQualities(OUTLINE_BINS, 'edges'), 0.8),
  ],
};

export function encode({ blocks, bytesPerValue }: FeatureSchema<StoredBlock>, measurements: Measurements): Uint8Array {
  const largest = 256 ** bytesPerValue - 1;
  const stored: number[] = [];
  for (const { from, toStored } of blocks) {
    measurements[from].forEach((value, index) => {
      stored.push(Math.min(largest, Math.round(toStored(value, index))));
    });
  }
  return new Uint8Array((bytesPerValue === 1 ? new Uint8Array(stored) : new Uint16Array(stored)).buffer);
}
