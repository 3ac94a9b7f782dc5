import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitPlanes } from '../../../../src/main/compute/features/planes.ts';
import {
  gradientHistogram,
  outlineHistogram,
  patternHistogram,
} from '../../../../src/main/compute/features/textureHistograms.ts';
import { subBands } from '../../../../src/main/compute/features/wavelet.ts';
import { measure } from '../../../../src/main/modules/similar/algorithm/features/measure.ts';
import { lengthOf, valuesOf } from '../../../../src/main/modules/similar/algorithm/features/schema.ts';
import {
  classicSchema,
  encode,
  grouperSchema,
  paperSchema,
} from '../../../../src/main/modules/similar/algorithm/features/schemas.ts';
import { seededRandom } from '../../../../src/shared/random.ts';

function picture(colourAt, width = 192, height = 128) {
  const rgb = new Uint8Array(3 * width * height);
  for (let index = 0; index < width * height; index++)
    rgb.set(colourAt(index % width, Math.floor(index / width)), 3 * index);
  return { width, height, rgb };
}

function plane(levelAt, width = 32, height = 32) {
  return {
    width,
    height,
    values: Uint8Array.from({ length: width * height }, (_, index) =>
      levelAt(index % width, Math.floor(index / width)),
    ),
  };
}

const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const filled = (histogram) => Object.fromEntries([...histogram.entries()].filter(([, share]) => share > 1e-6));

describe('colour', () => {
  test('HSV follows the hexcone formulas', async () => {
    await fc.assert(
      fc.property(fc.uint8Array({ minLength: 3, maxLength: 3 }), ([r, g, b]) => {
        const [most, chroma] = [Math.max(r, g, b), Math.max(r, g, b) - Math.min(r, g, b)];
        const sixths =
          chroma && (most === r ? (g - b) / chroma : most === g ? 2 + (b - r) / chroma : 4 + (r - g) / chroma);
        const { hue, saturation, value } = splitPlanes(picture(() => [r, g, b], 4, 1));
        expect(Math.abs(((hue.values[3] - (256 * sixths) / 6 + 384) % 256) - 128)).toBeLessThan(0.51);
        expect(Math.abs(saturation.values[3] - (most && (255 * chroma) / most))).toBeLessThan(0.51);
        expect(value.values[3]).toBe(most);
      }),
    );
  });

  test('one colour has its hue, saturation and value as means, and no spread', () => {
    expect(measure(picture(() => [100, 200, 200])).colourMoments).toEqual(near([128, 0, 0, 128, 0, 0, 200, 0, 0]));
  });

  test('a quarter of the picture lit gives the moments of a coin that falls heads one time in four', () => {
    const { colourMoments } = measure(picture((x) => (x < 48 ? [200, 200, 200] : [0, 0, 0])));
    expect(colourMoments.slice(6)).toEqual(near([50, 200 * Math.sqrt(3 / 16), 200 * Math.cbrt(3 / 32)]));
  });

  test('histograms tell the centre from the whole, and areas from speckle', () => {
    const [red, blue] = [
      [240, 0, 0],
      [0, 0, 240],
    ];
    const framed = measure(picture((x, y) => (Math.abs(x - 96) < 48 && Math.abs(y - 64) < 32 ? red : blue)));
    const [redBin] = Object.keys(filled(measure(picture(() => red)).whole));
    expect(framed.whole[redBin]).toBeCloseTo(0.25, 1);
    expect(framed.hues[0]).toBeCloseTo(0.25, 1);
    expect(filled(framed.centre)).toEqual({ [redBin]: 1 });
    expect(framed.coherent[redBin]).toBeGreaterThan(0.2);

    const speckled = measure(picture((x, y) => (x & 2 && y & 2 ? red : blue)));
    expect(speckled.whole[redBin]).toBeCloseTo(0.25, 1);
    expect(speckled.coherent[redBin]).toBe(0);
  });
});

describe('wavelet', () => {
  test.each([
    ['upright stripes of 1', (x) => x & 1, 0],
    ['level stripes of 1', (_, y) => y & 1, 1],
    ['checks of 1', (x, y) => (x ^ y) & 1, 2],
    ['upright stripes of 2', (x) => x & 2, 3],
    ['level stripes of 2', (_, y) => y & 2, 4],
    ['checks of 2', (x, y) => (x ^ y) & 2, 5],
    ['upright stripes of 4', (x) => x & 4, 6],
    ['level stripes of 4', (_, y) => y & 4, 7],
    ['checks of 4', (x, y) => (x ^ y) & 4, 8],
  ])('%s fill one detail band', (_, isLit, band) => {
    const bands = subBands(plane((x, y) => (isLit(x, y) ? 180 : 20)));
    expect(filled(bands.map(({ meanMagnitude }) => meanMagnitude))).toEqual({ [band]: 80, 9: 100 });
    expect(filled(bands.map(({ deviation }) => deviation))).toEqual({});
  });

  test('stripes on half of the picture have equal mean and deviation', () => {
    const [across] = subBands(plane((x, y) => (y < 16 ? 100 : x & 1 ? 180 : 20)));
    expect(across).toEqual({ meanMagnitude: 40, deviation: 40 });
  });
});

describe('texture histograms', () => {
  test('a ramp has one binary pattern, which differs by its direction and vanishes under the noise', () => {
    const [flat, across, down] = [() => 9, (x) => 4 * x, (_, y) => 4 * y].map((at) =>
      filled(patternHistogram(plane(at), 2)),
    );
    expect(flat).toEqual({ 0: 1 });
    expect([Object.values(across), Object.values(down)]).toEqual([[1], [1]]);
    expect(new Set([flat, across, down].flatMap(Object.keys)).size).toBe(3);
    expect(
      filled(
        patternHistogram(
          plane((x) => 4 * x),
          4,
        ),
      ),
    ).toEqual(flat);
  });

  test.each([0, 1, 2, 3, 4, 5, 6, 7])('a ramp at %i eighths of a half turn has that gradient', (eighth) => {
    const [across, down] = [Math.cos, Math.sin].map((part) => 4 * part((eighth * Math.PI) / 8));
    const ramp = plane((x, y) => Math.round(128 + across * (x - 16) + down * (y - 16)));
    expect(gradientHistogram(ramp)[8 + eighth]).toBeGreaterThan(0.95);
  });

  test('outlines say where an edge is', () => {
    expect(Object.keys(filled(outlineHistogram(plane((x) => (x > 26 ? 255 : 0)))))).toEqual(['8', '20', '32']);
  });
});

describe('descriptors', () => {
  test('the paper’s and ImageGrouper’s have 37 features, and differ in the ten of texture alone', () => {
    const random = seededRandom(1);
    const measured = measure(picture(() => [255 * random(), 255 * random(), 255 * random()]));
    const [paper, grouper] = [paperSchema, grouperSchema].map((schema) => valuesOf(schema, encode(schema, measured)));
    expect(paper).toHaveLength(37);
    expect([...paper.keys()].filter((feature) => paper[feature] !== grouper[feature])).toEqual([
      9, 10, 11, 12, 13, 14, 15, 16, 17, 18,
    ]);
  });

  test('a picture of any size gives finite values, whatever was described before it', async () => {
    const side = fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 300 }));
    const reference = picture((x, y) => [x, y, x ^ y], 100, 150);
    const before = measure(reference);
    await fc.assert(
      fc.property(side, side, fc.integer(), (width, height, seed) => {
        const random = seededRandom(seed);
        const measured = measure(picture(() => [0, 1, 2].map(() => 255 * Math.round(random())), width, height));
        expect(
          Object.values(measured)
            .flatMap((values) => [...values])
            .every(Number.isFinite),
        ).toBe(true);
        expect(encode(classicSchema, measured)).toHaveLength(lengthOf(classicSchema));
        expect(measure(reference)).toEqual(before);
      }),
      { numRuns: 30 },
    );
  });
});
