// The names that Lightroom, digiKam and news desks write for where a photo was taken.
import type { PlaceInFile } from '../../../shared/places.ts';
import { textOf } from './values.ts';
import type { Property, XmpDocument } from './xmpDocument.ts';

type Name = string | undefined;

/** A source gives all its names or none, since two sources may speak of different places. */
export function placeNamed([location, city, region, country, countryCode]: Name[]): PlaceInFile | undefined {
  const place = {
    location: textOf(location),
    city: textOf(city),
    region: textOf(region),
    country: textOf(country) ?? textOf(countryCode),
  };
  return Object.values(place).some(Boolean) ? place : undefined;
}

const CORE: Property[] = [
  'Iptc4xmpCore:Location',
  'photoshop:City',
  'photoshop:State',
  'photoshop:Country',
  'Iptc4xmpCore:CountryCode',
];
const EXTENSIONS: Property[] = ['Iptc4xmpExt:LocationCreated', 'Iptc4xmpExt:LocationShown'];
const EXTENSION_FIELDS = ['Sublocation', 'City', 'ProvinceState', 'CountryName', 'CountryCode'];

export function placeOfXmp(xmp: XmpDocument): PlaceInFile | undefined {
  const structures = EXTENSIONS.flatMap((property) => xmp.structures(property));
  return [
    CORE.map((property) => xmp.items(property)?.[0]),
    ...structures.map((structure) => EXTENSION_FIELDS.map((field) => structure.get(`Iptc4xmpExt:${field}`))),
  ]
    .map(placeNamed)
    .find(Boolean);
}
