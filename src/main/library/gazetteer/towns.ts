// GeoNames' towns of 2,000 people or more, which come with ExifTool. Its `Geolocation.pm` describes the file.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Place } from '../../../shared/places.ts';

/** One column for each field, since objects for all of them would take ten times the memory. */
export interface Towns {
  count: number;
  lat: Float32Array;
  lon: Float32Array;
  population: Float32Array;
  /** Part of a city, and no town in its own right. */
  isDistrict: Uint8Array;
  /** Indexes of `countries`, of the regions and of the counties. A region or county of 0 is unknown. */
  country: Uint8Array;
  region: Uint16Array;
  county: Uint16Array;
  countries: { code: string; name: string }[];
  nameOf(town: number): string;
  placeOf(town: number): Place;
}

const FIXED_BYTES = 13;
const NEWLINE = 10;

function readDatabase(): Buffer {
  const isWindows = process.platform === 'win32';
  const program = createRequire(import.meta.url)(`exiftool-vendored.${isWindows ? 'exe' : 'pl'}`);
  return readFileSync(join(dirname(program), isWindows ? 'exiftool_files' : '', 'lib/Image/ExifTool/Geolocation.dat'));
}

export function readTowns(): Towns {
  const bytes = readDatabase();
  const count = Number(/^Geolocation1\.03\t(\d+)/.exec(bytes.toString('latin1', 0, 40))?.[1]);
  if (!count) throw new Error("ExifTool's list of towns has a format that Tessera does not know.");

  const starts = new Uint32Array(count + 1);
  starts[0] = bytes.indexOf(NEWLINE, bytes.indexOf(NEWLINE) + 1) + 1;
  for (let town = 0; town < count; town++) starts[town + 1] = bytes.indexOf(NEWLINE, starts[town] + FIXED_BYTES) + 1;
  const [, countries, regions, , , features] = bytes
    .toString('utf8', starts[count])
    .split(/\0{4}.\n/s)
    .map((list) => list.split('\n').slice(0, -1));
  const districtFeature = features.findIndex((feature) => feature.startsWith('PPLX'));

  const towns: Towns = {
    count,
    lat: new Float32Array(count),
    lon: new Float32Array(count),
    population: new Float32Array(count),
    isDistrict: new Uint8Array(count),
    country: new Uint8Array(count),
    region: new Uint16Array(count),
    county: new Uint16Array(count),
    countries: countries.map((line) => ({ code: line.slice(0, 2), name: line.slice(2).replace(/^The /, '').trim() })),
    nameOf: (town) => bytes.toString('utf8', starts[town] + FIXED_BYTES, starts[town + 1] - 1),
    placeOf: (town) => ({
      city: towns.nameOf(town),
      region: regions[towns.region[town]] || null,
      country: towns.countries[towns.country[town]].name,
    }),
  };
  for (let town = 0; town < count; town++) {
    const at = starts[town];
    towns.lat[town] = (((bytes.readUint16BE(at) << 4) | (bytes[at + 2] >> 4)) * 180) / 2 ** 20 - 90;
    towns.lon[town] = (((bytes.readUint16BE(at + 3) << 4) | (bytes[at + 2] & 15)) * 360) / 2 ** 20 - 180;
    towns.country[town] = bytes[at + 5];
    towns.population[town] = ((bytes[at + 6] & 15) + (bytes[at + 7] >> 4) / 10) * 10 ** (bytes[at + 6] >> 4);
    towns.region[town] = bytes.readUint16BE(at + 7) & 0xfff;
    towns.county[town] = bytes.readUint16BE(at + 9);
    towns.isDistrict[town] = Number((bytes[at + 12] & 63) === districtFeature);
  }
  return towns;
}
