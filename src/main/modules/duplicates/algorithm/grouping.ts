import type { Link } from './judge.ts';

/** The same for two ids in either order. */
export const pairKey = (a: number, b: number): number => Math.min(a, b) * 2 ** 26 + Math.max(a, b);

/** For each photo, those that it is linked to. */
export function neighboursOf(links: Pick<Link, 'first' | 'second'>[]): Map<number, number[]> {
  const neighbours = new Map<number, number[]>();
  const note = (id: number, other: number) => neighbours.get(id)?.push(other) ?? neighbours.set(id, [other]);
  for (const { first, second } of links) {
    note(first, second);
    note(second, first);
  }
  return neighbours;
}

export interface GroupingRules {
  /** Two photos that no group may hold together, whatever links them through others. */
  conflict(a: number, b: number): boolean;
  largest: number;
}

/**
 * Joins photos along their links, closest first. Every group has a member that is linked to all the others, so a
 * slow pan or a time-lapse cannot chain into one group whose ends have nothing in common.
 */
export function groupsOf(
  links: Pick<Link, 'first' | 'second' | 'distance'>[],
  { conflict, largest }: GroupingRules,
): number[][] {
  const neighbours = neighboursOf(links);
  const groupOf = new Map(neighbours.keys().map((id) => [id, [id]]));

  for (const { first, second } of links.toSorted((a, b) => a.distance - b.distance)) {
    const [ours, theirs] = [groupOf.get(first) ?? [], groupOf.get(second) ?? []];
    const size = ours.length + theirs.length;
    if (ours === theirs || size > largest) continue;
    const isMember = (id: number) => groupOf.get(id) === ours || groupOf.get(id) === theirs;
    const isCentre = (id: number) => {
      const linked = neighbours.get(id) ?? [];
      return linked.length >= size - 1 && new Set(linked.filter(isMember)).size === size - 1;
    };
    if (ours.some((a) => theirs.some((b) => conflict(a, b)))) continue;
    if (size > 2 && !ours.some(isCentre) && !theirs.some(isCentre)) continue;
    for (const id of theirs) {
      ours.push(id);
      groupOf.set(id, ours);
    }
  }
  return [...new Set(groupOf.values())].filter((group) => group.length > 1);
}

/** First fit: puts each photo, in order, into the first part that shares no decision with it. Parts of one are left out. */
export function partsOf(ids: number[], decisions: Map<number, number[]>): number[][] {
  const parts: { members: number[]; decided: Set<number> }[] = [];
  /** For each decision, the first part without it, so that thousands that were kept together take one pass. */
  const firstFree = new Map<number, number>();
  for (const id of ids) {
    const own = decisions.get(id) ?? [];
    let at = Math.max(0, ...own.map((decision) => firstFree.get(decision) ?? 0));
    while (own.some((decision) => parts[at]?.decided.has(decision))) at++;
    parts[at] ??= { members: [], decided: new Set() };
    parts[at].members.push(id);
    for (const decision of own) {
      parts[at].decided.add(decision);
      let free = firstFree.get(decision) ?? 0;
      while (parts[free]?.decided.has(decision)) free++;
      firstFree.set(decision, free);
    }
  }
  return parts.map(({ members }) => members).filter((members) => members.length > 1);
}
