// What a node of a multi-level feature vector can hold. Every feature is scaled to a byte.
import { COLOUR_BINS, colourHistograms } from '../../../../compute/features/colourHistograms.ts';
import { colourMoments as momentsOf } from '../../../../compute/features/moments.ts';
import { histogramOf, splitPlanes } from '../../../../compute/features/planes.ts';
import { GRADIENT_BINS, gradientHistogram } from '../../../../compute/features/textureHistograms.ts';
import { subBands } from '../../../../compute/features/wavelet.ts';
import type { Pixels } from '../../../../compute/pixels.ts';
import { opponentColours } from '../mosaic/mosaic.ts';

export interface NodeDescriptor {
  /** Every quadrant is stretched to a square of this side, so that quadrants of different levels compare. */
  side: number;
  length: number;
  describe(quadrant: Pixels): ArrayLike<number>;
}

const MIDDLE = 128;

export function joined(first: NodeDescriptor, second: NodeDescriptor): NodeDescriptor {
  return {
    side: Math.max(first.side, second.side),
    length: first.length + second.length,
    describe: (quadrant) => [...Array.from(first.describe(quadrant)), ...Array.from(second.describe(quadrant))],
  };
}

/** The means of the first three of every `stride` values, and their covariances. */
function meanAndCovariance(values: ArrayLike<number>, stride: number) {
  const count = values.length / stride;
  let [a, b, c, aa, bb, cc, ab, ac, bc] = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let at = 0; at < values.length; at += stride) {
    const x = values[at];
    const y = values[at + 1];
    const z = values[at + 2];
    a += x;
    b += y;
    c += z;
    aa += x * x;
    bb += y * y;
    cc += z * z;
    ab += x * y;
    ac += x * z;
    bc += y * z;
  }
  const about = (products: number, first: number, second: number) => (products - (first * second) / count) / count;
  return {
    means: [a / count, b / count, c / count],
    variances: [about(aa, a, a), about(bb, b, b), about(cc, c, c)],
    covariances: [about(ab, a, b), about(ac, a, c), about(bc, b, c)],
  };
}

/** Brings a squared quantity back to levels, beside the means. */
const signedRoot = (value: number) => Math.sign(value) * Math.sqrt(Math.abs(value));

/** Square roots keep small shares apart in a byte. */
const histogramBytes = (shares: Float64Array) => shares.map((share) => 255 * Math.sqrt(share));

/** The standard deviation of the channel that varies most. */
export const colourSpread = ({ rgb }: Pixels) => signedRoot(Math.max(...meanAndCovariance(rgb, 3).variances));

export const meanColour: NodeDescriptor = {
  side: 8,
  length: 3,
  describe: ({ rgb }) => meanAndCovariance(rgb, 3).means,
};

export const colourCovariance: NodeDescriptor = {
  side: 32,
  length: 9,
  describe({ rgb }) {
    const { means, variances, covariances } = meanAndCovariance(rgb, 3);
    return [...means, ...[...variances, ...covariances].map((value) => MIDDLE + signedRoot(value))];
  },
};

/** Of red, green and blue. Hue would jump at red, and is noise in a grey quadrant. */
export const colourMoments: NodeDescriptor = {
  side: 32,
  length: 9,
  describe: ({ width, height, rgb }) =>
    [0, 1, 2].flatMap((channel) => {
      const values = new Uint8Array(width * height);
      for (let pixel = 0; pixel < values.length; pixel++) values[pixel] = rgb[3 * pixel + channel];
      const [mean, deviation, skew] = momentsOf(histogramOf({ width, height, values }));
      // The cube root is steep about zero, where a little noise flips its sign.
      return [mean, deviation, MIDDLE + skew / 2];
    }),
};

export const colourHistogram: NodeDescriptor = {
  side: 32,
  length: COLOUR_BINS,
  describe: (quadrant) => histogramBytes(colourHistograms(splitPlanes(quadrant)).whole),
};

/** Of the gradients' directions and steepness. */
export const textureHistogram: NodeDescriptor = {
  side: 32,
  length: GRADIENT_BINS,
  describe: (quadrant) => histogramBytes(gradientHistogram(splitPlanes(quadrant).luma)),
};

export const waveletTexture: NodeDescriptor = {
  side: 32,
  length: 10,
  describe(quadrant) {
    const bands = subBands(splitPlanes(quadrant).luma).map((band) => band.meanMagnitude);
    // Details are a few levels, where the low band spans them all.
    return bands.map((magnitude, band) => (band < bands.length - 1 ? 40 * Math.sqrt(magnitude) : magnitude));
  },
};

/** Mean and spread of lightness and colour, and the strength of edges in four directions. Cheap enough for every photo. */
export const colourAndEdges: NodeDescriptor = {
  side: 16,
  length: 10,
  describe(quadrant) {
    const colours = opponentColours(quadrant);
    const { means, variances } = meanAndCovariance(colours, 4);
    const row = 4 * quadrant.width;
    let [across, down, falling, rising] = [0, 0, 0, 0];
    for (let start = 0; start < colours.length - row; start += row) {
      for (let at = start; at < start + row - 4; at += 4) {
        across += Math.abs(colours[at] - colours[at + 4]);
        down += Math.abs(colours[at] - colours[at + row]);
        falling += Math.abs(colours[at] - colours[at + row + 4]);
        rising += Math.abs(colours[at + 4] - colours[at + row]);
      }
    }
    const edges = [across, down, falling, rising].map((sum) => 20 * Math.sqrt(sum / (quadrant.width - 1) ** 2));
    return [0.6 * means[0], MIDDLE + means[1], MIDDLE + means[2], ...variances.map(signedRoot), ...edges];
  },
};
