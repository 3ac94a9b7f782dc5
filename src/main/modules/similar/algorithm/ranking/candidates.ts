// Candidate generation and pairwise distances for the `auto` metric.

import { meanOf } from '../../../../compute/groups.ts';
import { pairDistances } from '../../../../compute/vectors/pairs.ts';
import type { Probe } from '../../../../compute/vectors/probe.ts';
import { valuesOf } from '../features/schema.ts';
import { gatherCandidates } from './scan.ts';
import type { RankRequest } from './space.ts';
import { nearestRow } from './themes.ts';

/** A larger group is subsampled to this many members. */
const MAX_EXAMPLES = 96;
const MAX_CLUSTERS = 6;
/** The minimum number of candidates from each scan. */
const MIN_CANDIDATES = 400;
/** Bounds the kernel's memory when very many results are wanted. */
const BATCH_SIZE = 4096;

/** An example's descriptor in each space. */
type Descriptors = readonly Uint8Array[];
/** An example, or the id of a photo. */
export type Member = Descriptors | number;

/** Compares photos under the probes' weights. */
export class Comparer {
  readonly #request: RankRequest;
  readonly #probes: readonly Probe[];

  constructor(request: RankRequest, probes: readonly Probe[]) {
    this.#request = request;
    this.#probes = probes;
  }

  /** For each of the first `rows` members, its distances to all of them. */
  among(members: readonly Member[], rows = members.length): Float32Array[] {
    const terms = this.#request.spaces.map(({ store }, space) => ({
      ...this.#probes[space],
      store,
      members: members.map((member) => (typeof member === 'number' ? member : member[space])),
    }));
    return pairDistances(terms, rows);
  }

  /** For each of `from`, its distances to each of `to`. */
  between(from: readonly Member[], to: readonly Member[]): Float32Array[] {
    const rows = from.map(() => new Float32Array(to.length));
    for (let first = 0; first < to.length && from.length > 0; first += BATCH_SIZE) {
      const batch = this.among([...from, ...to.slice(first, first + BATCH_SIZE)], from.length);
      for (const [index, row] of rows.entries()) row.set(batch[index].subarray(from.length), first);
    }
    return rows;
  }

  examples(group: 'positive' | 'negative'): Descriptors[] {
    const { spaces } = this.#request;
    const members = spaces[0].examples[group].map((_, index) => spaces.map(({ examples }) => examples[group][index]));
    const chosen = farthestPoints(
      members.length,
      MAX_EXAMPLES,
      (member) => this.between([members[member]], members)[0],
    );
    return chosen.map((member) => members[member]);
  }

  /** Scans round the mean of all positives, and round each of a few clusters of them, since they may be unlike. */
  candidates(positives: readonly Descriptors[]): number[] {
    const request = this.#request;
    const between = this.among(positives);
    const seeds = farthestPoints(positives.length, MAX_CLUSTERS, (member) => between[member]).map(
      (seed) => between[seed],
    );
    const clusters = [...Map.groupBy(positives, (_, member) => nearestRow(seeds, member)).values()];
    const count = Math.max(MIN_CANDIDATES, request.count);
    const found = gatherCandidates(request, this.#probes, count);
    for (const cluster of clusters.length > 1 ? clusters : []) {
      const probes = request.spaces.map(({ schema }, space) => ({
        ...this.#probes[space],
        query: meanOf(cluster.map((member) => valuesOf(schema, member[space]))),
      }));
      gatherCandidates(request, probes, count, found);
    }
    return [...found];
  }
}

/** Farthest-point sampling: up to `max` of `count` members, each the farthest from those before it. */
function farthestPoints(count: number, max: number, distancesFrom: (member: number) => Float32Array): number[] {
  if (count <= max) return Array.from({ length: count }, (_, member) => member);
  const chosen: number[] = [];
  const gaps = new Float32Array(count).fill(Infinity);
  for (let next = 0; chosen.length < max && gaps[next] > 0; ) {
    chosen.push(next);
    const distances = distancesFrom(next);
    for (let member = 0; member < count; member++) gaps[member] = Math.min(gaps[member], distances[member]);
    next = gaps.indexOf(gaps.reduce((widest, gap) => Math.max(widest, gap)));
  }
  return chosen;
}
