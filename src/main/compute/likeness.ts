import type { FeatureSet } from '../../shared/contract/query.ts';
import type { Neighbour } from './nearest.ts';

/**
 * How the library compares with one example that has a space of its own, such as a region or a phrase.
 * Distances start at 0 and are on one scale in both methods; they are never compared with those of another example.
 */
export interface Likeness {
  /** The nearest photos in the search's scope, nearest first. */
  nearest(count: number): Neighbour[] | Promise<Neighbour[]>;
  /** These photos, in or out of scope and in any order. Those that are not indexed yet are left out. */
  measure(ids: readonly number[]): Neighbour[] | Promise<Neighbour[]>;
  /** The greatest distance of a good match, given what `nearest` gave and the distances of a sample of the library. */
  divider?(nearest: readonly Neighbour[], background: readonly number[]): number;
  /** The distance of an unrelated photo, where most of the library may be a match. By default, the library's median. */
  typical?: number;
  features: FeatureSet;
  notes: string[];
}
