// Average linkage (UPGMA) by cosine distance, on a graph of nearest neighbours.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { seededRandom } from '../../../shared/random.ts';
import { Means } from './means.ts';
import { MAX_EXHAUSTIVE, NEIGHBOURS, neighbourGraph } from './neighbourGraph.ts';

export interface LinkageRequest {
  count: number;
  /** Of length 1, or the mean of such vectors for a row that stands for a group. It is read once, in order. */
  vectorOf(row: number): ArrayLike<number>;
  /** Two clusters join while the average cosine distance between their members is below this, which is at most 1. */
  maxDistance: number;
  /** How many members a row stands for, if not one. */
  sizeOf?(row: number): number;
  /** Rows that have a label in common never share a cluster. */
  labelsOf?(row: number): Iterable<number | string>;
  signal?: AbortSignal;
}

/** Similarities are queued in this many steps, so two merges less than a step apart may swap. */
const LEVELS = 16_384;
/** The graph is built again from the clusters so far, since members of a tight one only list each other. */
const MAX_PASSES = 8;
/** On an approximate graph, a pass that merges less than this share of the clusters is the last. */
const MIN_MERGED_SHARE = 0.01;
const SLICE_MS = 5;

class Clusters {
  readonly count: number;
  readonly means: Means;
  readonly #parents: Int32Array;
  readonly #sizes: Float64Array;
  readonly #labels = new Map<number, Set<number | string>>();

  constructor(count: number, length: number) {
    this.count = count;
    this.means = new Means(count, length);
    this.#parents = new Int32Array(count).map((_, row) => row);
    this.#sizes = new Float64Array(count);
  }

  set(row: number, vector: ArrayLike<number>, size: number, labels?: Iterable<number | string>): void {
    this.means.set(row, vector);
    this.#sizes[row] = size;
    if (labels) this.#labels.set(row, new Set(labels));
  }

  /** The row that stands for this row's cluster. */
  rootOf(row: number): number {
    const parents = this.#parents;
    let root = row;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }

  mayJoin(a: number, b: number): boolean {
    const [ofA, ofB] = [this.#labels.get(a), this.#labels.get(b)];
    return !ofA?.size || !ofB?.size || ofA.isDisjointFrom(ofB);
  }

  join(root: number, other: number): void {
    this.#sizes[root] += this.#sizes[other];
    this.means.blend(root, other, this.#sizes[other] / this.#sizes[root]);
    this.#parents[other] = root;
    const [own, theirs] = [this.#labels.get(root), this.#labels.get(other)];
    if (!own || !theirs) return;
    const [fewer, more] = own.size < theirs.size ? [own, theirs] : [theirs, own];
    for (const label of fewer) more.add(label);
    this.#labels.set(root, more);
    this.#labels.delete(other);
  }
}

/**
 * Merges along the graph, the most similar pair first. A merge never brings a cluster nearer to a third than the nearer
 * of its parts was, so a queued similarity is an upper bound, and is measured again only when its turn comes.
 */
function* mergeAlong(graph: Map<number, number[]>, clusters: Clusters, minSimilarity: number): Generator<void> {
  const queue: number[][] = Array.from({ length: LEVELS + 1 }, () => []);
  queue[LEVELS] = [...graph.keys()];
  const lastMeasuredIn = new Int32Array(clusters.count);
  let turn = 0;
  for (let level = LEVELS; level >= 0; level--) {
    for (const row of queue[level]) {
      const listed = graph.get(row);
      if (!listed) continue;
      const near: { other: number; similarity: number }[] = [];
      lastMeasuredIn[row] = ++turn;
      for (const neighbour of listed) {
        const other = clusters.rootOf(neighbour);
        if (lastMeasuredIn[other] === turn) continue;
        lastMeasuredIn[other] = turn;
        const similarity = clusters.means.similarity(row, other);
        if (similarity > minSimilarity && clusters.mayJoin(row, other)) near.push({ other, similarity });
      }
      near.sort((a, b) => b.similarity - a.similarity);
      const kept = near.slice(0, 2 * NEIGHBOURS).map(({ other }) => other);
      graph.set(row, kept);
      if (near.length === 0) continue;

      const due = Math.min(level, Math.floor(near[0].similarity * LEVELS));
      if (due === level) {
        clusters.join(row, kept[0]);
        const other = kept[0];
        kept.push(...(graph.get(other) ?? []));
        graph.delete(other);
      }
      queue[due].push(row);
      yield;
    }
    queue[level] = [];
  }
}

function* link({ count, vectorOf, maxDistance, sizeOf, labelsOf }: LinkageRequest): Generator<void, number[][]> {
  if (count === 0) return [];
  const first = vectorOf(0);
  const clusters = new Clusters(count, first.length);
  for (let row = 0; row < count; row++) {
    clusters.set(row, row === 0 ? first : vectorOf(row), sizeOf?.(row) ?? 1, labelsOf?.(row));
    yield;
  }

  const random = seededRandom(1);
  let roots = Array.from({ length: count }, (_, row) => row);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const before = roots.length;
    const graph = yield* neighbourGraph(clusters.means, roots, 1 - maxDistance, random);
    yield* mergeAlong(graph, clusters, 1 - maxDistance);
    roots = [...graph.keys()];
    if (before - roots.length <= (before > MAX_EXHAUSTIVE ? MIN_MERGED_SHARE * before : 0)) break;
  }
  const rows = Array.from({ length: count }, (_, row) => row);
  return [...Map.groupBy(rows, (row) => clusters.rootOf(row)).values()].sort((a, b) => b.length - a.length);
}

/**
 * Every row in exactly one cluster, the clusters with most rows first and each in the order of its rows. The same
 * request gives the same answer. It lets the event loop turn every few milliseconds, and holds two bytes a value.
 */
export async function averageLinkage(request: LinkageRequest): Promise<number[][]> {
  const steps = link(request);
  for (;;) {
    request.signal?.throwIfAborted();
    for (const end = performance.now() + SLICE_MS; performance.now() < end; ) {
      const step = steps.next();
      if (step.done) return step.value;
    }
    await nextTurn();
  }
}
