// Region shape by the angular radial transform, whose magnitudes do not change when the shape turns.
import type { Pixels } from '../../../../compute/pixels.ts';
import { opponentColours } from '../mosaic/mosaic.ts';
import type { NodeDescriptor } from './descriptors.ts';

const SIDE = 24;
const RADIAL = 3;
const ANGULAR = 12;
/** In levels. Fainter differences are noise, and make no shape. */
const MIN_CONTRAST = 4;

const DISC = Array.from({ length: SIDE * SIDE }, (_, pixel) => {
  const [x, y] = [pixel % SIDE, Math.floor(pixel / SIDE)].map((position) => (2 * position + 1) / SIDE - 1);
  return { pixel, radius: Math.hypot(x, y), angle: Math.atan2(y, x) };
}).filter(({ radius }) => radius <= 1);
const RIM = DISC.filter(({ radius }) => radius > 0.85);

let basis: Float32Array[] | undefined;

/** For each point of the disc, the real and imaginary part of each V(n, m) = R_n(ρ) e^(imθ). */
function basisAt({ radius, angle }: (typeof DISC)[number]): Float32Array {
  const values = new Float32Array(2 * RADIAL * ANGULAR);
  for (let n = 0; n < RADIAL; n++) {
    const radial = n === 0 ? 1 : 2 * Math.cos(Math.PI * n * radius);
    for (let m = 0; m < ANGULAR; m++) {
      values[2 * (n * ANGULAR + m)] = radial * Math.cos(m * angle);
      values[2 * (n * ANGULAR + m) + 1] = radial * Math.sin(m * angle);
    }
  }
  return values;
}

/** The figure is what lies on the other side of the mean lightness from the rim. */
function figure(quadrant: Pixels): boolean[] {
  const colours = opponentColours(quadrant);
  const lightness = (points: typeof DISC) =>
    points.reduce((sum, { pixel }) => sum + colours[4 * pixel], 0) / points.length;
  const mean = lightness(DISC);
  const side = lightness(RIM) > mean ? -1 : 1;
  return DISC.map(({ pixel }) => side * (colours[4 * pixel] - mean) > MIN_CONTRAST);
}

export const regionShape: NodeDescriptor = {
  side: SIDE,
  length: RADIAL * ANGULAR - 1,
  describe(quadrant) {
    basis ??= DISC.map(basisAt);
    const sums = new Float64Array(2 * RADIAL * ANGULAR);
    for (const [point, inFigure] of figure(quadrant).entries()) {
      const values = basis[point];
      if (inFigure) for (let index = 0; index < sums.length; index++) sums[index] += values[index];
    }
    // The first coefficient is the figure's area, by which the others are divided.
    const magnitude = (index: number) => Math.hypot(sums[2 * index], sums[2 * index + 1]) / Math.max(1, sums[0]);
    return Array.from({ length: this.length }, (_, index) => 180 * Math.sqrt(magnitude(index + 1)));
  },
};
