import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { clusterPoints, extentOf, SPACING } from '../../../src/main/modules/places/algorithm/clusters.ts';
import { mercatorX, mercatorY, TILE_SIZE } from '../../../src/shared/mercator.ts';
import { isInArea, type Position } from '../../../src/shared/places.ts';
import '../../support/seed.ts';

const degrees = (limit: number) => fc.noBias(fc.integer({ min: -limit * 8, max: limit * 8 })).map((n) => n / 8);
const photos = fc.array(fc.record({ lat: degrees(90), lon: degrees(179.875), isAllowed: fc.boolean() }), {
  size: 'large',
});
const view = fc.tuple(degrees(80), degrees(80), degrees(179.875), degrees(179.875)).map(([a, b, west, east]) => ({
  south: Math.min(a, b),
  north: Math.max(a, b),
  west,
  east,
}));

function pointsOf(all: (Position & { isAllowed: boolean })[]) {
  const lat = Float64Array.from(all, (photo) => photo.lat);
  const lon = Float64Array.from(all, (photo) => photo.lon);
  const points = { ids: Int32Array.from(all.keys()), lat, lon, y: lat.map(mercatorY) };
  return { points, allowed: Uint8Array.from(all, ({ isAllowed }) => Number(isAllowed)) };
}

test('clusters hold each photo in view once, and never overlap', async () => {
  await fc.assert(
    fc.property(photos, view, fc.nat(5), (all, area, zoom) => {
      const { points, allowed } = pointsOf(all);
      const clusters = clusterPoints(points, allowed, area, zoom);
      const inView = all.filter(({ lat, lon, isAllowed }) => isAllowed && isInArea(area, lat, lon));
      expect(clusters.reduce((sum, { count }) => sum + count, 0)).toBe(inView.length);
      expect(extentOf(points, allowed, area).count).toBe(inView.length);
      expect(inView.every(({ lat, lon }) => clusters.some((cluster) => isInArea(cluster.area, lat, lon)))).toBe(true);

      const scale = TILE_SIZE * 2 ** zoom;
      const covers = clusters.map(({ cover }) => {
        const { lat, lon } = all[cover];
        return { x: mercatorX(lon < area.west ? lon + 360 : lon) * scale, y: mercatorY(lat) * scale };
      });
      const gaps = covers.flatMap((a, at) =>
        covers
          .slice(0, at)
          .map((b) => Math.max(Math.min(Math.abs(a.x - b.x), scale - Math.abs(a.x - b.x)), Math.abs(a.y - b.y))),
      );
      expect(gaps.filter((gap) => gap < SPACING)).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

test.each([1, -1])('photos on both sides of the date line are one cluster in a view of the world', (side) => {
  const { points, allowed } = pointsOf([179 * side, -179 * side].map((lon) => ({ lat: -17, lon, isAllowed: true })));
  expect(clusterPoints(points, allowed, { south: -90, west: -180, north: 90, east: 180 }, 2)).toEqual([
    { cover: 0, count: 2, area: { south: -17, west: 179, north: -17, east: -179 } },
  ]);
});

test('the extent holds every photo', async () => {
  await fc.assert(
    fc.property(photos, (all) => {
      const { points, allowed } = pointsOf(all);
      const { area } = extentOf(points, allowed);
      expect(all.filter(({ lat, lon, isAllowed }) => isAllowed && !(area && isInArea(area, lat, lon)))).toEqual([]);
    }),
    { numRuns: 60 },
  );
});
