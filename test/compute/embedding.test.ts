import { expect, test } from 'vitest';
import { REGIONS_BYTES, SEGMENTS, segmentMap, segmentSigns } from '../../src/main/compute/embedding/segments.ts';
import { decodeVector, dot, encodeVector, toUnitLength } from '../../src/main/compute/embedding/vector.ts';
import { photoOf, tokenOf } from '../modules/regions/algorithm/things.ts';

test('a vector keeps its direction in bytes, whatever its length', () => {
  const vector = tokenOf(1).map((value) => 40 * value);
  expect(dot(decodeVector(encodeVector(vector)), toUnitLength(vector))).toBeCloseTo(1, 2);
});

test('a component past the scale is clipped, and does not wrap round', () => {
  expect([...encodeVector(new Float32Array([1, -1, 0]))]).toEqual([255, 0, 128]);
});

test('a thing of one patch gets a segment of its own', () => {
  const descriptor = photoOf(1, [[2, [3 / 16, 12 / 16, 1 / 16, 1 / 16]]]);
  const map = segmentMap(descriptor);
  const segment = map[12 * 16 + 3];
  expect(descriptor).toHaveLength(REGIONS_BYTES);
  expect(map.filter((label) => label === segment)).toHaveLength(1);
  expect(dot(toUnitLength(segmentSigns(descriptor, segment)), toUnitLength(tokenOf(2)))).toBeGreaterThan(0.75);
});

test('a uniform photo has no segment but its own token', () => {
  const descriptor = photoOf(1, [], 0);
  for (let segment = 0; segment < SEGMENTS; segment++) {
    expect(segmentSigns(descriptor, segment)).toEqual(tokenOf(1).map(Math.sign));
  }
});
