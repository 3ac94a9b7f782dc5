import { colourHistograms } from '../../../../compute/features/colourHistograms.ts';
import { colourMoments } from '../../../../compute/features/moments.ts';
import { halve, histogramOf, pool, toPlanes } from '../../../../compute/features/planes.ts';
import {
  gradientHistogram,
  outlineHistogram,
  patternHistogram,
} from '../../../../compute/features/textureHistograms.ts';
import { subBands } from '../../../../compute/features/wavelet.ts';
import type { Pixels } from '../../../../compute/pixels.ts';
import { edgeStructure, fillWithWater, sobelEdges, thin } from './waterFilling.ts';

export const LEVEL_BINS = 8;
/** In grey levels. Fine patterns see through JPEG noise alone; coarse ones see only clear contrast. */
const FINE_NOISE = 2;
const COARSE_NOISE = 8;

const coarsen = (shares: Float64Array) => pool(shares, LEVEL_BINS, (level) => (level * LEVEL_BINS) >> 8);

/** Everything that is measured without a model, each in its own units. */
export function measure(picture: Pixels) {
  const planes = toPlanes(picture);
  const { luma } = planes;
  const halfLuma = halve(luma);
  const [hue, saturation, value] = [histogramOf(planes.hue), histogramOf(planes.saturation), histogramOf(planes.value)];
  const bands = subBands(luma);
  return {
    colourMoments: [hue, saturation, value].flatMap(colourMoments),
    bandMeans: bands.map(({ meanMagnitude }) => meanMagnitude),
    bandDeviations: bands.map(({ deviation }) => deviation),
    edgeStructure: edgeStructure(fillWithWater(thin(sobelEdges(luma)))),
    ...colourHistograms(planes),
    saturations: coarsen(saturation),
    values: coarsen(value),
    finePatterns: patternHistogram(luma, FINE_NOISE),
    coarsePatterns: patternHistogram(halfLuma, COARSE_NOISE),
    gradients: gradientHistogram(luma),
    outlines: outlineHistogram(halfLuma),
  };
}

export type Measurements = ReturnType<typeof measure>;
