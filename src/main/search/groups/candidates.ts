// Which examples and photos the `auto` metric looks at closely.
import { valuesOf } from '../../features/layout.ts';
import { pairDistances } from '../vectors/pairs.ts';
import type { Probe } from '../vectors/probe.ts';
import { meanOf } from './groups.ts';
import { gather } from './scan.ts';
import type { Request } from './space.ts';
import { nearestRow } from './themes.ts';

/** A larger group is stood for by this many of its members. */
const MOST_EXAMPLES = 96;
const MOST_CLUSTERS = 6;
/** How many photos each scan brings, at least. */
const POOL = 400;
/** Bounds the kernel's memory when very many results are wanted. */
const BATCH = 4096;

/** An example's descriptor in each space. */
type Described = readonly Uint8Array[];
/** An example, or the id of a photo. */
export type Member = Described | number;

/** Compares photos under the probes' weights. */
export class Comparer {
  readonly #request: Request;
  readonly #probes: readonly Probe[];

  constructor(request: Request, probes: readonly Probe[]) {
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
    for (let first = 0; first < to.length && from.length > 0; first += BATCH) {
      const batch = this.among([...from, ...to.slice(first, first + BATCH)], from.length);
      for (const [index, row] of rows.entries()) row.set(batch[index].subarray(from.length), first);
    }
    return rows;
  }

  examples(group: 'positive' | 'negative'): Described[] {
    const { spaces } = this.#request;
    const members = spaces[0].examples[group].map((_, index) => spaces.map(({ examples }) => examples[group][index]));
    const chosen = spreadOut(members.length, MOST_EXAMPLES, (member) => this.between([members[member]], members)[0]);
    return chosen.map((member) => members[member]);
  }

  /** Scans round the mean of all positives, and round each of a few clusters of them, since they may be unlike. */
  candidates(positives: readonly Described[]): number[] {
    const request = this.#request;
    const between = this.among(positives);
    const seeds = spreadOut(positives.length, MOST_CLUSTERS, (member) => between[member]).map((seed) => between[seed]);
    const clusters = [...Map.groupBy(positives, (_, member) => nearestRow(seeds, member)).values()];
    const count = Math.max(POOL, request.count);
    const found = gather(request, this.#probes, count);
    for (const cluster of clusters.length > 1 ? clusters : []) {
      const probes = request.spaces.map(({ layout }, space) => ({
        ...this.#probes[space],
        query: meanOf(cluster.map((member) => valuesOf(layout, member[space]))),
      }));
      gather(request, probes, count, found);
    }
    return [...found];
  }
}

/** Up to `most` of `count` members, each the farthest from those before it, so that no kind is left out. */
function spreadOut(count: number, most: number, distancesFrom: (member: number) => Float32Array): number[] {
  if (count <= most) return Array.from({ length: count }, (_, member) => member);
  const chosen: number[] = [];
  const gaps = new Float32Array(count).fill(Infinity);
  for (let next = 0; chosen.length < most && gaps[next] > 0; ) {
    chosen.push(next);
    const distances = distancesFrom(next);
    for (let member = 0; member < count; member++) gaps[member] = Math.min(gaps[member], distances[member]);
    next = gaps.indexOf(gaps.reduce((widest, gap) => Math.max(widest, gap)));
  }
  return chosen;
}
