import { DOMParser, type Document, type Element } from '@xmldom/xmldom';
import { positionError } from '../../../shared/corrections.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { isRealTime } from '../../../shared/photoDates.ts';
import type { TrackPoint } from './algorithm/track.ts';

const TIME = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?(Z|[-+]\d\d:?\d\d)?$/;

/** The timed points of a GPX file: those of its tracks, or else of its routes and waypoints. */
export function readGpx(name: string, text: string): TrackPoint[] {
  const refusal = (cause: string) => new TesseraError('invalid-input', `${name} cannot be used as a track. ${cause}`);

  function parse(): Document {
    let problem: string | undefined;
    const onError = (_level: string, message: string) => {
      // A track's name in another encoding is no reason to refuse its points.
      if (message.includes('replacement character')) return;
      problem ??= message.split('\n')[0].slice(0, 120);
      throw new Error(message);
    };
    try {
      return new DOMParser({ onError }).parseFromString(text.trim(), 'text/xml');
    } catch (error) {
      throw refusal(text.trim() ? `It is not valid XML (${problem ?? (error as Error).message}).` : 'It is empty.');
    }
  }

  function pointOf(element: Element): TrackPoint[] {
    const stated = [...element.children].find(({ localName }) => localName === 'time')?.textContent?.trim();
    if (!stated) return [];
    // GPX times are in UTC unless they say otherwise.
    const [, seconds, fraction = '', zone = 'Z'] = TIME.exec(stated) ?? [];
    const time = seconds && isRealTime(seconds) ? Date.parse(seconds + fraction + zone) : Number.NaN;
    if (Number.isNaN(time)) throw refusal(`“${stated.slice(0, 40)}” is no time.`);
    const [lat, lon] = ['lat', 'lon'].map((side) => Number(element.getAttribute(side)?.trim() || Number.NaN));
    if (Number.isNaN(lat + lon)) throw refusal(`The point at ${stated} has no position.`);
    if (lat === 0 && lon === 0) return [];
    const error = positionError({ lat, lon });
    if (error) throw refusal(error);
    return [{ time, lat, lon }];
  }

  const root = parse().documentElement;
  if (root?.localName !== 'gpx') throw refusal('It is not a GPX file.');
  const kinds = ['trkpt', 'rtept', 'wpt'].map((kind) => [...root.getElementsByTagNameNS('*', kind)]);
  const timed = kinds.values().map((elements) => elements.flatMap(pointOf));
  const points = timed.find(({ length }) => length > 0);
  if (points) return points;
  throw refusal(kinds.flat().length > 0 ? 'Its points have no times, as in a planned route.' : 'It has no points.');
}
