// LibRaw's colours are not the camera's. A development takes them over from the preview, which the grid shows.
import { cholesky, solve } from '../../compute/cholesky.ts';
import { dot } from '../../compute/embedding/vector.ts';
import type { PixelSource } from '../picture.ts';
import { develop, load, rasterOf, toPixels } from '../pipeline.ts';

/** Coarse, since the camera has also straightened the lens and trimmed the margins. */
const SAMPLE = { width: 64, height: 64 };
/** Few, so that a curve is smooth and makes no bands in a sky. */
const CURVE_POINTS = 32;
/** Holds the mix near the channel itself where a picture has too few colours to decide it. */
const STIFFNESS = 4;
/** A mix that leaves more of the variance unexplained was fitted to pictures that do not lie on each other. */
const MAX_UNEXPLAINED = 0.2;
const CHANNELS = [0, 1, 2];
/** A mix may overshoot 0 to 255, and its curve brings that back. */
const HEADROOM = 256;

async function channelsOf(source: PixelSource): Promise<number[][]> {
  const { rgb } = (await develop(source, SAMPLE, toPixels)).output;
  return CHANNELS.map((channel) => [...rgb.filter((_, at) => at % 3 === channel)]);
}

function centred(values: number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return values.map((value) => value - mean);
}

const mixed = ([red, green, blue]: number[][], weights: number[]) =>
  red.map((_, at) => dot(weights, [red[at], green[at], blue[at]]));

/** The weights of red, green and blue that come closest to one channel of the camera's, by least squares. */
function mixFor(developed: number[][], wanted: number[], channel: number): number[] {
  const [from, to] = [developed.map(centred), centred(wanted)];
  const itself = CHANNELS.map((each) => Number(each === channel));
  const pull = STIFFNESS * to.length;
  const products = from.map((one, row) =>
    Float64Array.from(from, (other, column) => dot(one, other) + (row === column ? pull : 0)),
  );
  const sums = from.map((one, row) => dot(one, to) + pull * itself[row]);
  const weights = [...solve(cholesky(products), sums)];
  const errors = mixed(from, weights).map((value, at) => value - to[at]);
  return dot(errors, errors) <= MAX_UNEXPLAINED * dot(to, to) ? weights : itself;
}

function quantiles(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return Array.from(
    { length: CURVE_POINTS + 1 },
    (_, at) => sorted[Math.round((at / CURVE_POINTS) * (sorted.length - 1))],
  );
}

/** The tone curve that gives `values` the histogram of `wanted`. Beyond the tones that it has seen, it keeps contrast. */
function curveFor(values: number[], wanted: number[]): Uint8ClampedArray {
  const [from, to] = [quantiles(values), quantiles(wanted)];
  return Uint8ClampedArray.from({ length: 256 + 2 * HEADROOM }, (_, index) => {
    const value = index - HEADROOM;
    const above = from.findIndex((point) => point > value);
    if (above === 0) return to[0] + value - from[0];
    if (above < 0) return to[CURVE_POINTS] + value - from[CURVE_POINTS];
    const share = (value - from[above - 1]) / (from[above] - from[above - 1]);
    return to[above - 1] + share * (to[above] - to[above - 1]);
  });
}

/** The detail of `developed`, in the white balance, saturation and tones of `preview`. */
export async function inColoursOf(preview: PixelSource, developed: PixelSource): Promise<PixelSource> {
  const pixels = await toPixels(load(developed.input).removeAlpha().toColourspace('srgb'));
  const source: PixelSource = { ...developed, input: rasterOf(pixels), profile: 'srgb' };
  const [from, to] = [await channelsOf(source), await channelsOf(preview)];
  const mixes = CHANNELS.map((channel) => mixFor(from, to[channel], channel));
  const curves = mixes.map((weights, channel) => curveFor(mixed(from, weights), to[channel]));
  const { rgb } = pixels;
  for (let at = 0; at < rgb.length; at += 3) {
    const red = rgb[at];
    const green = rgb[at + 1];
    const blue = rgb[at + 2];
    for (let channel = 0; channel < 3; channel++) {
      const weights = mixes[channel];
      const curve = curves[channel];
      const index = (weights[0] * red + weights[1] * green + weights[2] * blue + HEADROOM + 0.5) | 0;
      rgb[at + channel] = curve[Math.max(0, Math.min(curve.length - 1, index))];
    }
  }
  return source;
}
