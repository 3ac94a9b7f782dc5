import { describe, expect, test } from 'vitest';
import {
  colourCovariance,
  colourHistogram,
  colourMoments,
  textureHistogram,
  waveletTexture,
} from '../../../../src/main/modules/regions/algorithm/delta/descriptors.ts';
import { featureTree } from '../../../../src/main/modules/regions/algorithm/delta/featureTree.ts';
import {
  NONA,
  type Partition,
  partition,
  QUAD,
} from '../../../../src/main/modules/regions/algorithm/delta/partition.ts';
import { PRESETS } from '../../../../src/main/modules/regions/algorithm/delta/presets.ts';
import { regionShape } from '../../../../src/main/modules/regions/algorithm/delta/shape.ts';
import { aspectOf, describeMosaic } from '../../../../src/main/modules/regions/algorithm/mosaic/mosaic.ts';
import { presets } from '../../../../src/shared/contract/regions.ts';

function paint(width, height, colourAt) {
  const rgb = new Uint8Array(width * height * 3);
  for (let pixel = 0; pixel < width * height; pixel++)
    rgb.set(colourAt(pixel % width, Math.floor(pixel / width)), 3 * pixel);
  return { width, height, rgb };
}
const grey = (level) => [level, level, level];
const featuresOf = (descriptor, colourAt) =>
  Array.from(descriptor.describe(paint(descriptor.side, descriptor.side, colourAt)), Math.round);
const cityBlock = (a, b) => a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0);

describe('partitions', () => {
  const pathsByLevel = (nodes: Partition) =>
    [...Map.groupBy(nodes, (node) => node.level).values()].map((level) =>
      level.reduce((sum, node) => sum + node.paths, 0),
    );

  test('a quadtree has four times the nodes at each level', () => {
    expect(pathsByLevel(partition(QUAD, QUAD, QUAD))).toEqual([1, 4, 16, 64]);
  });

  test('a nona-tree has nine overlapping halves, and keeps equal rectangles once', () => {
    const nodes = partition(NONA, NONA);
    expect(pathsByLevel(nodes)).toEqual([1, 9, 81]);
    expect(nodes).toHaveLength(1 + 9 + 49);
    expect(nodes[5].rect).toEqual([0.25, 0.25, 0.5, 0.5]);
  });
});

describe('descriptors', () => {
  test('colour moments of a quarter white on black', () => {
    const [mean, deviation, skew] = featuresOf(colourMoments, (x) => grey(x < 8 ? 200 : 0));
    expect([mean, deviation]).toEqual([50, Math.round(Math.sqrt(7500))]);
    expect(skew).toBe(Math.round(128 + Math.cbrt(750_000) / 2));
  });

  test('red and green that alternate covary negatively', () => {
    expect(featuresOf(colourCovariance, (x) => (x % 2 ? [100, 0, 0] : [0, 100, 0]))).toEqual([
      50, 50, 0, 178, 178, 128, 78, 128, 128,
    ]);
  });

  test('a colour histogram ignores where the colours are, and the textures do not', () => {
    const [upright, lying] = [(x) => grey(x & 2 ? 200 : 40), (_, y) => grey(y & 2 ? 200 : 40)];
    expect(featuresOf(colourHistogram, upright)).toEqual(featuresOf(colourHistogram, lying));
    for (const texture of [textureHistogram, waveletTexture]) {
      expect(cityBlock(featuresOf(texture, upright), featuresOf(texture, lying))).toBeGreaterThan(200);
    }
  });

  test('region shape survives turning and inverting, and tells a bar from a disc', () => {
    const shape = (inside, ink = 0) =>
      featuresOf(regionShape, (x, y) => grey(inside(x - 11.5, y - 11.5) ? ink : 255 - ink));
    const bar = shape((x, y) => Math.abs(x) < 9 && Math.abs(y) < 3);
    expect(shape((x, y) => Math.abs(y) < 9 && Math.abs(x) < 3, 255)).toEqual(bar);
    expect(
      cityBlock(
        bar,
        shape((x, y) => Math.hypot(x, y) < 6),
      ),
    ).toBeGreaterThan(500);
    expect(Math.max(...shape(() => false))).toBe(0);
  });
});

describe('multi-level feature vectors', () => {
  const nodeOf = (tree, node) => [...tree.subarray(9 * node, 9 * node + 9)];
  // A faint ramp on the left, and stripes on the right.
  const picture = paint(256, 128, (x, y) => grey(x < 128 ? 100 + (x >> 3) : y & 8 ? 0 : x - 1));

  test('an adaptive tree stops at a uniform quadrant, whose descendants then stand for it', () => {
    const [adaptive, full] = [PRESETS.adaptive, PRESETS.jomier].map((preset) => featureTree(picture, preset));
    const [topLeft, itsChild, childOfTopRight] = [1, 5, 9];
    expect(nodeOf(adaptive, itsChild)).toEqual(nodeOf(adaptive, topLeft));
    expect(nodeOf(full, itsChild)).not.toEqual(nodeOf(full, topLeft));
    expect(nodeOf(adaptive, childOfTopRight)).toEqual(nodeOf(full, childOfTopRight));
  });

  test('every preset has descriptors of its own, even for a single pixel', () => {
    expect(new Set(presets.map((name) => String(featureTree(picture, PRESETS[name])))).size).toBe(presets.length);
    for (const preset of Object.values(PRESETS)) {
      expect(
        featureTree(
          paint(1, 1, () => grey(9)),
          preset,
        ),
      ).toHaveLength(preset.partition.length * preset.descriptor.length);
    }
  });
});

test('a mosaic holds lightness and colour by cell, and the shape of its photo', () => {
  const mosaic = describeMosaic(paint(96, 32, (x) => (x < 48 ? grey(80) : [120, 80, 80])));
  expect([0, 256, 512].map((plane) => mosaic[plane])).toEqual([80, 128, 128]);
  expect([0, 256, 512].map((plane) => mosaic[plane + 15])).toEqual([92, 115, 168]);
  expect(aspectOf(mosaic)).toBe(3);
});
