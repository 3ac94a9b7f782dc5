import KDBush from 'kdbush';
import { type Area, type Position, wrapLongitude } from '../../../shared/places.ts';

const KM_PER_DEGREE = 111.2;

export interface Nearby {
  town: number;
  km: number;
}

export type Counts = (town: number, km: number) => boolean;

const shrinkOf = (lat: number) => Math.cos((lat * Math.PI) / 180);

/** Finds some of the towns by their position. */
export class TownIndex {
  readonly #tree: KDBush;
  readonly #members: ArrayLike<number>;
  readonly #positions: { lat: Float32Array; lon: Float32Array };

  constructor(positions: { lat: Float32Array; lon: Float32Array }, members: ArrayLike<number>) {
    this.#positions = positions;
    this.#members = members;
    this.#tree = new KDBush(members.length, 16, Float32Array);
    for (let at = 0; at < members.length; at++) this.#tree.add(positions.lon[members[at]], positions.lat[members[at]]);
    this.#tree.finish();
  }

  within({ south, west, north, east }: Area): number[] {
    const found =
      west <= east
        ? this.#tree.range(west, south, east, north)
        : this.#tree.range(west, south, 180, north).concat(this.#tree.range(-180, south, east, north));
    return found.map((at) => this.#members[at]);
  }

  /** Distances are measured on a flat map, which is close enough over a few hundred kilometres. */
  around({ lat, lon }: Position, maxKm: number, counts: Counts): Nearby[] {
    const shrink = shrinkOf(lat);
    const height = maxKm / KM_PER_DEGREE;
    const width = Math.min(90, height / shrink);
    const west = wrapLongitude(lon - width);
    const east = wrapLongitude(lon + width);
    const nearby: Nearby[] = [];
    for (const town of this.within({ south: lat - height, north: lat + height, west, east })) {
      const across = wrapLongitude(this.#positions.lon[town] - lon) * shrink;
      const up = this.#positions.lat[town] - lat;
      const km = Math.sqrt(across * across + up * up) * KM_PER_DEGREE;
      if (km <= maxKm && counts(town, km)) nearby.push({ town, km });
    }
    return nearby;
  }
}
