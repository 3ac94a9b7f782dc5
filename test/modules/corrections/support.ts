import sharp from 'sharp';
import type { TestLibrary } from '../../support/library.ts';

export const ROME = { lat: 41.8902, lon: 12.4922 };

export const packet = (attributes: string, body = '') => `<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
 xmlns:tiff="http://ns.adobe.com/tiff/1.0/" xmlns:digiKam="http://www.digikam.org/ns/1.0/" ${attributes}>${body}</rdf:Description>
</rdf:RDF></x:xmpmeta>`;

export const title = (text: string, more = '') =>
  `<dc:title><rdf:Alt><rdf:li xml:lang="x-default">${text}</rdf:li>${more}</rdf:Alt></dc:title>`;

export const gpx = (...points: [time: string, lat: number, lon: number][]) =>
  `<?xml version="1.0"?><gpx xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>${points
    .map(([time, lat, lon]) => `<trkpt lat="${lat}" lon="${lon}"><time>${time}</time></trkpt>`)
    .join('')}</trkseg></trk></gpx>`;

export const detailsOf = async (library: TestLibrary, name: string) => (await library.list())[name];

/** The mean difference of two pictures' levels, or infinity if their shapes differ. */
export async function differenceOf(one: string | Buffer, other: string | Buffer) {
  const [a, b] = await Promise.all(
    [one, other].map((input) =>
      sharp(input, { autoOrient: true }).resize(48, 48, { fit: 'inside' }).raw().toBuffer({ resolveWithObject: true }),
    ),
  );
  if (a.info.width !== b.info.width) return Number.POSITIVE_INFINITY;
  return a.data.reduce((sum, level, at) => sum + Math.abs(level - b.data[at]), 0) / a.data.length;
}
