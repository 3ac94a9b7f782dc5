import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Frame, findSeries } from '../../../src/main/modules/culling/algorithm/bursts.ts';

/** Each series as its kind and the indexes of its frames. */
function seriesOf(times: number[], stops: number[] = [], shutterSeconds = 0.01) {
  const frames = times.map((time, index) => ({ index, time, shutterSeconds, exposure: stops[index] ?? null }));
  return findSeries(frames, () => true).map(({ kind, frames }) => `${kind} ${frames.map(({ index }) => index)}`);
}

test('the clock parts bursts, with or without fractions of a second', () => {
  expect(seriesOf([0, 0, 1, 1, 3, 3, 3, 9, 9])).toEqual(['burst 0,1,2,3', 'burst 4,5,6']);
  expect(seriesOf([0, 1.5, 3, 4.5])).toEqual([]);
});

test('a bracket ends where an exposure comes round again, and metering that drifts makes none', () => {
  expect(seriesOf([0, 0, 0, 1, 1, 1], [0, -1, 1, 0, -1, 1])).toEqual(['bracket 0,1,2', 'bracket 3,4,5']);
  expect(seriesOf([0, 0, 0, 0], [0, 0.33, 0.66, 0.66])).toEqual(['burst 0,1,2,3']);
  expect(seriesOf([0, 9, 18], [-2, 0, 2], 8)).toEqual(['bracket 0,1,2']);
});

test('no frame is in two series, and each series is an unbroken run of like frames', async () => {
  const step = fc.record({ pause: fc.constantFrom(0, 0.1, 1, 1.9, 5), stops: fc.nat(4), scene: fc.nat(1) });
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
      let time = 0;
      const frames = steps.map(({ pause, stops, scene }, index) => {
        time += pause;
        return { index, scene, ...({ time, shutterSeconds: 0, exposure: stops } satisfies Frame) };
      });
      const series = findSeries(frames, (a, b) => a.scene === b.scene).map((each) => each.frames);
      expect(new Set(series.flat()).size).toBe(series.flat().length);
      for (const some of series) {
        expect(some).toEqual(frames.slice(some[0].index, some[0].index + Math.max(3, some.length)));
        expect(new Set(some.map(({ scene }) => scene)).size).toBe(1);
      }
    }),
  );
});
