// Pattern and sub-image search under a preset: the least Δ over the ways to place the query on a photo's tree.
import type { Rect } from '../../../../../shared/contract/query.ts';
import type { DeltaName } from '../../../../../shared/contract/regions.ts';
import {
  area,
  boundsOf,
  contains,
  intersection,
  intersectionOverUnion,
  nested,
  relativeTo,
} from '../../../../../shared/regions.ts';
import { Nearest } from '../../../../compute/nearest.ts';
import { withScratch } from '../../../../compute/scratch.ts';
import type { Part, RegionMatch } from '../pattern.ts';
import type { Partition } from './partition.ts';
import type { Preset } from './presets.ts';
import type { TreeStore } from './store.ts';
import { nodeOf, putSums, type Term } from './terms.ts';

/** The paper compares a sub-image with the whole photo and with its quadrants of the first two levels. */
const MAX_SUBIMAGE_LEVEL = 2;
const FINEST_GRID = 8;

export interface Placement {
  rect: Rect;
  terms: Term[];
}

/** A node of the query that takes part in a pattern. */
interface SelectedNode {
  node: number;
  weight: number;
}

function nodeFinder(partition: Partition): (rect: Rect) => number | undefined {
  const key = (rect: Rect) => rect.map((fraction) => Math.round(fraction * 1024)).join();
  const nodes = new Map(partition.map(({ rect }, node) => [key(rect), node]));
  return (rect) => nodes.get(key(rect));
}

/** The nodes that stand best for a rectangle: one node, or those of one level that it mostly covers. */
function nodesFor(partition: Partition, rect: Rect): number[] {
  const covered = partition.flatMap(({ rect: own }, node) => {
    const tiles = own[0] % own[2] === 0 && own[1] % own[3] === 0;
    return tiles && area(intersection(own, rect)) >= area(own) / 2 ? [node] : [];
  });
  const choices = [
    ...partition.map((_, node) => [node]),
    ...Map.groupBy(covered, (node) => partition[node].level).values(),
  ];
  const closeness = (nodes: number[]) =>
    intersectionOverUnion(boundsOf(nodes.map((node) => partition[node].rect)), rect);
  return choices.reduce((best, choice) => (closeness(choice) > closeness(best) + 1e-9 ? choice : best));
}

/** The w_n of Δ_p: above 0 for the selected quadrants, and 0 for all others. Where only leaves count, their leaves get it. */
function patternWeights({ partition, weight }: Preset, parts: readonly Part[]): SelectedNode[] {
  const counted = (node: number) =>
    weight(partition[node]) > 0
      ? [node]
      : partition.flatMap((below, leaf) => (below.leaf && contains(partition[node].rect, below.rect) ? [leaf] : []));
  return parts.flatMap(({ rect, weight: partWeight }) => {
    const nodes = nodesFor(partition, rect).flatMap(counted);
    return nodes.map((node) => ({ node, weight: partWeight / nodes.length }));
  });
}

/** Every rectangle of the same shape on the finest grid: of the same size first, then halved and doubled. */
function* translationsOf([, , ownWidth, ownHeight]: Rect): Generator<Rect> {
  for (const scale of [1, 2, 1 / 2, 4, 1 / 4]) {
    const [width, height] = [ownWidth * scale, ownHeight * scale];
    for (let y = 0; y + height <= 1; y += 1 / FINEST_GRID) {
      for (let x = 0; x + width <= 1; x += 1 / FINEST_GRID) yield [x, y, width, height];
    }
  }
}

/** Divides each w_n by W = Σ w_n. */
function normalised(terms: Term[]): Term[] {
  const total = terms.reduce((sum, term) => sum + term.weight, 0);
  return terms.map((term) => ({ ...term, weight: term.weight / total }));
}

/** The pattern in place, or with its minimum bounding rectangle wherever all its quadrants fall on nodes. */
export function patternPlacements(
  store: TreeStore,
  tree: Uint8Array,
  parts: readonly Part[],
  anywhere: boolean,
): Placement[] {
  const { partition, rootFeatures } = store.preset;
  const nodeAt = nodeFinder(partition);
  const selected = patternWeights(store.preset, parts);
  const bounds = boundsOf(selected.map(({ node }) => partition[node].rect));
  return [...(anywhere ? translationsOf(bounds) : [bounds])].flatMap((rect) => {
    const terms: Term[] = [];
    for (const { node: own, weight } of selected) {
      const node = nodeAt(nested(rect, relativeTo(bounds, partition[own].rect)));
      // A root with a descriptor of its own would give distances on another scale.
      if (node === undefined || (rootFeatures && node === 0 && own !== 0)) return [];
      terms.push({ wanted: nodeOf(store.preset, tree, own), node, weight, atRoot: own === 0 });
    }
    return [{ rect, terms: normalised(terms) }];
  });
}

/** The query's tree on the whole photo and on each quadrant's subtree, as deep as both go. */
export function subimagePlacements(store: TreeStore, tree: Uint8Array): Placement[] {
  const { partition, weight, rootFeatures } = store.preset;
  const nodeAt = nodeFinder(partition);
  return partition
    .filter(({ level }) => level <= MAX_SUBIMAGE_LEVEL)
    .map(({ rect, leaf }) => {
      const terms = partition.flatMap((own, index): Term[] => {
        const node = nodeAt(nested(rect, own.rect));
        if (node === undefined) return [];
        const share = own.paths * weight({ ...own, leaf: partition[node].leaf });
        // A mean colour alone would match some leaf of almost any photo.
        const atRoot = index === 0 && !(rootFeatures && leaf);
        return share > 0 ? [{ wanted: nodeOf(store.preset, tree, index), node, weight: share, atRoot }] : [];
      });
      return { rect, terms: normalised(terms) };
    });
}

/** The `count` photos with the least Δ in any placement. */
export function searchPlacements(
  store: TreeStore,
  placements: readonly Placement[],
  delta: DeltaName,
  ids: Int32Array,
  count: number,
): RegionMatch[] {
  const { rows } = store;
  const { minDistance, argMin } = rows.kernel.exports;
  return withScratch(rows.kernel, () => {
    const sums = putSums(
      rows,
      store.preset,
      placements.map(({ terms }) => terms),
      delta,
    );
    const nearest = new Nearest(count);
    for (const id of ids) nearest.offer(id, minDistance(rows.addressOf(id), sums, placements.length, nearest.limit));
    return nearest.sorted().map(({ id, distance }) => {
      minDistance(rows.addressOf(id), sums, placements.length, distance);
      return { id, distance, rect: placements[argMin.value].rect };
    });
  });
}
