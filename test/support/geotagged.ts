import type { Position } from '../../src/shared/places.ts';
import { type Drawing, drawScene, writeFile } from './pictures.ts';

export const SPOTS = {
  colosseum: { lat: 41.8902, lon: 12.4922 },
  pantheon: { lat: 41.8986, lon: 12.4769 },
  rialto: { lat: 45.438, lon: 12.3359 },
  eiffelTower: { lat: 48.8584, lon: 2.2945 },
  brooklyn: { lat: 40.6501, lon: -73.9496 },
  atlantic: { lat: 30, lon: -40 },
  suva: { lat: -18.1416, lon: 178.4419 },
  apia: { lat: -13.8333, lon: -171.7667 },
} satisfies Record<string, Position>;

export const xmpWith = (properties: string) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description rdf:about="" xmlns:ps="http://ns.adobe.com/photoshop/1.0/" xmlns:core="http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/"
      xmlns:ext="http://iptc.org/std/Iptc4xmpExt/2008-02-29/">${properties}</rdf:Description></rdf:RDF></x:xmpmeta>`;

const rational = (degrees: number) => `${Math.round(Math.abs(degrees) * 1e6)}/1000000 0/1 0/1`;

/** Writes a JPEG with a position in its EXIF, XMP properties, or both. */
export async function writeGeotagged(path: string, { at, xmp, ...drawing }: Drawing & { at?: Position; xmp?: string }) {
  const scene = drawScene(drawing);
  if (at) {
    scene.withExif({
      IFD3: {
        GPSLatitudeRef: at.lat < 0 ? 'S' : 'N',
        GPSLatitude: rational(at.lat),
        GPSLongitudeRef: at.lon < 0 ? 'W' : 'E',
        GPSLongitude: rational(at.lon),
      },
    });
  }
  if (xmp) scene.withXmp(xmpWith(xmp));
  return writeFile(path, await scene.jpeg().toBuffer());
}
