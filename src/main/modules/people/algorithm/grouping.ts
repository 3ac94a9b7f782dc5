// Incremental grouping: new faces and the looks so far are the rows of one average linkage.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { averageLinkage } from '../../../compute/clustering/averageLinkage.ts';
import { Means } from '../../../compute/clustering/means.ts';
import { VECTOR_BYTES } from './descriptor.ts';
import { type GroupedFace, isAnchored, isTeacher, type Look, looksOf, meanOf, meanOfLook, NO_LOOK } from './looks.ts';

export interface GroupingSettings {
  /** Two looks are one while the average cosine between their faces is above this. */
  minSimilarity: number;
  /** The same for an unclear face and the look that it joins. */
  minSimilarityToJoin: number;
}

export const SETTINGS: GroupingSettings = { minSimilarity: 0.43, minSimilarityToJoin: 0.4 };

/** Up to this many new looks are compared with all others, and only their neighbours are linked. */
const MAX_COMPARED_EXACTLY = 2000;
const NEIGHBOURS = 8;
const PAIRS_A_TURN = 500_000;

/** For each query, the targets above `minSimilarity`, the most similar first. */
async function neighboursOf<Query, Target>(
  queries: { items: Query[]; vectorOf(item: Query): Float32Array },
  targets: { items: Target[]; vectorOf(item: Target): Float32Array },
  minSimilarity: number,
): Promise<Target[][]> {
  const [asked, offered] = [queries.items.length, targets.items.length];
  if (asked === 0 || offered === 0) return queries.items.map(() => []);
  const means = new Means(asked + offered, VECTOR_BYTES);
  const rows = Int32Array.from({ length: asked + offered }, (_, row) => row);
  const step = 4 * Math.ceil(PAIRS_A_TURN / offered / 4);
  const found: Target[][] = [];
  const steps = means.withLists(NEIGHBOURS, minSimilarity, function* (lists) {
    for (const row of rows) {
      means.set(row, row < asked ? queries.vectorOf(queries.items[row]) : targets.vectorOf(targets.items[row - asked]));
      if (row % 2048 === 0) yield;
    }
    for (let start = 0; start < asked; start += step) {
      const some = rows.subarray(start, Math.min(asked, start + step));
      lists.offer(some, rows.subarray(asked), false);
      for (const row of some) found.push(lists.of(row).map((other) => targets.items[other - asked]));
      yield;
    }
  });
  for (const _ of steps) await nextTurn();
  return found;
}

const ofLooks = (items: Look[]) => ({ items, vectorOf: meanOfLook });
const hasTeacher = (look: Look) => look.faces.some(isTeacher);

class Grouping {
  /** All that have changed, or are new. */
  readonly changed = new Set<Look>();
  readonly #looks: Set<Look>;
  readonly #settings: GroupingSettings;
  readonly #signal: AbortSignal | undefined;
  /** By person, a label for each face that is not theirs. Two rows that share a label never join. */
  readonly #rejections = new Map<number, string[]>();

  constructor(faces: readonly GroupedFace[], settings: GroupingSettings, signal?: AbortSignal) {
    this.#looks = new Set(looksOf(faces));
    this.#settings = settings;
    this.#signal = signal;
    for (const { id, rejected } of faces) {
      for (const personId of rejected) {
        const labels = this.#rejections.get(personId) ?? [];
        labels.push(`${id} is not ${personId}`);
        this.#rejections.set(personId, labels);
      }
    }
  }

  add(look: Look): void {
    this.#looks.add(look);
    this.changed.add(look);
  }

  /** Faces that only followed a decision leave their person once it has been taken back. */
  releaseFollowers(keptPeople: ReadonlySet<number>): void {
    const kept = new Set(keptPeople);
    for (const look of this.#looks) if (look.personId && isAnchored(look)) kept.add(look.personId);
    for (const look of this.#looks) {
      if (isAnchored(look) || (look.personId && !kept.has(look.personId))) continue;
      look.personId = null;
      this.changed.add(look);
    }
  }

  /** Sorts newly decided faces into the looks of their person. */
  async linkWithinPeople(): Promise<void> {
    const anchored = [...this.#looks].filter((look) => look.personId && isAnchored(look) && hasTeacher(look));
    for (const looks of Map.groupBy(anchored, ({ personId }) => personId).values()) {
      if (looks.length > 1 && looks.some((look) => this.changed.has(look))) await this.#link(looks);
    }
  }

  async linkAll(): Promise<void> {
    let looks = [...this.#looks].filter(hasTeacher);
    const fresh = looks.filter((look) => this.changed.has(look));
    if (fresh.length <= MAX_COMPARED_EXACTLY) {
      const near = await neighboursOf(ofLooks(fresh), ofLooks(looks), this.#settings.minSimilarity);
      looks = [...new Set([...fresh, ...near.flat()])];
    }
    await this.#link(looks, (look) => [
      ...(look.personId && isAnchored(look) ? ['decided'] : []),
      ...((look.personId && this.#rejections.get(look.personId)) || []),
      ...look.faces.flatMap(({ id, rejected }) => rejected.map((personId) => `${id} is not ${personId}`)),
    ]);
  }

  /** A face that was seen once is no person to join yet, or an unclear face would in effect found one. */
  async join(faces: GroupedFace[], among: 'all' | 'changed'): Promise<void> {
    const looks = [...(among === 'all' ? this.#looks : this.changed)].filter(
      (look) => look.faces.filter(isTeacher).length >= (isAnchored(look) ? 1 : 2),
    );
    const queries = { items: faces, vectorOf: (face: GroupedFace) => meanOf([face]) };
    const near = await neighboursOf(queries, ofLooks(looks), this.#settings.minSimilarityToJoin);
    for (const [index, face] of faces.entries()) {
      const look = near[index].find(({ personId }) => !personId || !face.rejected.includes(personId));
      if (!look) continue;
      look.faces.push(face);
      this.changed.add(look);
    }
  }

  async #link(looks: Look[], labelsOf?: (look: Look) => string[]): Promise<void> {
    const clusters = await averageLinkage({
      count: looks.length,
      vectorOf: (row) => meanOfLook(looks[row]),
      sizeOf: (row) => looks[row].faces.filter(isTeacher).length,
      labelsOf: labelsOf && ((row) => labelsOf(looks[row])),
      maxDistance: 1 - this.#settings.minSimilarity,
      signal: this.#signal,
    });
    // The decided, or else the largest that is a person already, keeps its ids.
    const rank = (look: Look) => (look.personId ? look.faces.length + (isAnchored(look) ? 2 ** 32 : 0) : 0);
    for (const rows of clusters) {
      if (rows.length === 1) break;
      const [survivor, ...others] = rows.map((row) => looks[row]).sort((a, b) => rank(b) - rank(a));
      survivor.faces = [survivor, ...others].flatMap(({ faces }) => faces);
      this.changed.add(survivor);
      for (const other of others) {
        this.#looks.delete(other);
        this.changed.delete(other);
      }
    }
  }
}

export interface Regrouping {
  /** The looks that have changed, with all their faces. One without a person founds one. */
  looks: Look[];
  /** Faces that belong to nobody, and did not before or were not known to. */
  loose: GroupedFace[];
}

export interface GroupingRequest {
  faces: readonly GroupedFace[];
  /** Those who are named or hidden. */
  keptPeople?: ReadonlySet<number>;
  settings?: GroupingSettings;
  signal?: AbortSignal;
}

/** Never moves a decided face to another person, nor any face to a person that it is not. */
export async function group(request: GroupingRequest): Promise<Regrouping> {
  const { faces, keptPeople = new Set(), settings = SETTINGS, signal } = request;
  const grouping = new Grouping(faces, settings, signal);
  const unclear: GroupedFace[] = [];
  for (const face of faces) {
    if (face.look !== null) continue;
    if (!face.isDecided && !isTeacher(face)) unclear.push(face);
    else grouping.add({ id: face.id, personId: face.isDecided ? face.personId : null, faces: [face] });
  }
  grouping.releaseFollowers(keptPeople);
  for (const look of grouping.changed) {
    if (look.personId || look.faces.some((face) => face.isClear || face.isDecided)) continue;
    unclear.push(...look.faces);
    grouping.changed.delete(look);
  }
  await grouping.linkWithinPeople();
  await grouping.linkAll();
  const hasVector = (face: GroupedFace) => face.vector !== undefined;
  await grouping.join(
    faces.filter((face) => face.look === NO_LOOK && hasVector(face)),
    'changed',
  );
  await grouping.join(unclear.filter(hasVector), 'all');
  const placed = new Set([...grouping.changed].flatMap((look) => look.faces));
  return { looks: [...grouping.changed], loose: unclear.filter((face) => !placed.has(face)) };
}
