import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { metadataOfSidecar } from '../../../src/main/media/metadata/sidecars.ts';
import { setMetadata } from '../../../src/main/media/metadata/xmpCorrections.ts';
import { XmpDocument } from '../../../src/main/media/metadata/xmpDocument.ts';
import { positionAt } from '../../../src/main/modules/corrections/algorithm/track.ts';
import { formatShift, knownPartOf, parseDate, parseShift } from '../../../src/shared/corrections.ts';
import { DATE_PRECISIONS, precisionOf } from '../../../src/shared/photoDates.ts';

const degrees = (limit: number) => fc.double({ min: -limit, max: limit, noNaN: true });

test('any shift reads back as it is written', async () => {
  await fc.assert(
    fc.property(fc.oneof(fc.integer({ min: -200, max: 200 }), fc.integer()), (seconds) => {
      expect(parseShift(formatShift(seconds))).toEqual({ value: seconds });
    }),
  );
  expect(['+1:30', '-0:00:45', '2d', '1', '1:60'].map((text) => parseShift(text).value)).toEqual([
    5400,
    -45,
    172_800,
    undefined,
    undefined,
  ]);
});

test('any date and position come back from XMP as exactly as they were known', async () => {
  const moment = fc.date({ min: new Date('1800-01-01'), max: new Date('2020-01-01'), noInvalidDate: true });
  await fc.assert(
    fc.property(moment, fc.constantFrom(...DATE_PRECISIONS), degrees(90), degrees(180), (at, precision, lat, lon) => {
      fc.pre(Math.hypot(lat, lon) > 1e-6);
      const date = parseDate(knownPartOf(at.toISOString(), precision)).value!;
      const xmp = new XmpDocument();
      setMetadata(xmp, { ...date, gps: { lat, lon } }, ['date', 'gps']);
      const read = metadataOfSidecar(new XmpDocument(xmp.toString()));
      expect([read.takenAt, precisionOf(read)]).toEqual([date.takenAt, precision]);
      expect(read.gps).toEqual({ lat: expect.closeTo(lat, 8), lon: expect.closeTo(lon, 8) });
    }),
    { numRuns: 60 },
  );
});

test('a track is followed across the date line and through a rest, but not through a long gap', () => {
  const at = (minutes: number, lat: number, lon: number) => ({ time: minutes * 60_000, lat, lon });
  const points = [at(0, 10, 179.9), at(20, 10, -179.7), at(600, 10.001, -179.7), at(900, 20, -170)];
  expect([-11, -9, 10, 310, 605, 700, 911].map((minutes) => positionAt(points, minutes * 60_000))).toEqual([
    undefined,
    { lat: 10, lon: 179.9 },
    { lat: 10, lon: -179.9 },
    { lat: 10.0005, lon: -179.7 },
    { lat: 10.001, lon: -179.7 },
    undefined,
    undefined,
  ]);
});
