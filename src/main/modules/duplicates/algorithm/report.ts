// From links between pictures to the groups of photos that the user reviews.
import { type DuplicateGroup, type DuplicateKind, duplicateKinds } from '../../../../shared/contract/duplicates.ts';
import { groupsOf, pairKey, partsOf } from './grouping.ts';
import type { Link } from './judge.ts';
import { areTwoExposures, byMerits, fileOf, hasOwnMotion, meritsOf, type Shot, titleOf } from './shots.ts';

export interface Findings {
  /** Sets of photos with one hash. The first of each stands for it in the links. */
  identical: number[][];
  /** Sets of those first ones that differ only in metadata. Again the first stands for the set. */
  samePixels: number[][];
  links: Link[];
  shot(id: number): Shot;
  isColour(id: number): boolean;
  /** Whether two photos are frames of one time-lapse or the like. */
  areFrames(a: number, b: number): boolean;
}

/** What may change while the findings stay as they are. */
export interface Circumstances {
  isInScope(id: number): boolean;
  offline: Set<number>;
  /** Stars, and more for a favourite. */
  userScore: Map<number, number>;
  /** For each live photo, what its motion is. */
  motions: Map<number, string>;
  /** Photos that share one are kept together. */
  decisions: Map<number, number[]>;
}

/** More shots than this cannot be judged side by side. */
const MAX_SIMILAR = 24;

/**
 * Each kind builds on the one before: identical files are one picture among copies, and copies are one picture
 * among similar shots, shown by the best of them. Decisions only split the groups, so none brings up a new one.
 */
export function report(findings: Findings, circumstances: Circumstances): DuplicateGroup[] {
  const { identical, samePixels, links, shot, isColour, areFrames } = findings;
  const { isInScope, offline, userScore, motions, decisions } = circumstances;
  const groups: DuplicateGroup[] = [];
  const isSound = (id: number) => !offline.has(id) && !shot(id).damaged;

  function bestFirst(ids: number[], kind: DuplicateKind): number[] {
    const titles = new Set(ids.map((id) => titleOf(shot(id))));
    const userScoreOf = (id: number) => (kind === 'similar' ? (userScore.get(id) ?? 0) : 0);
    const isReal = (id: number) => kind !== 'exact' || !shot(id).isLink;
    const merits = (id: number) => [
      Number(isSound(id)),
      Number(isReal(id)),
      Number(kind === 'exact' && shot(id).isLinkTarget === true),
      userScoreOf(id),
      Number(motions.has(id)),
      ...meritsOf(shot(id), isColour(id), titles),
    ];
    return ids
      .map((id) => ({ id, merits: merits(id) }))
      .sort((a, b) => byMerits(a.merits, b.merits))
      .map(({ id }) => id);
  }

  /** Reports a group, and notes that its best stands for all of it from now on. */
  function offer(kind: DuplicateKind, members: number[], standIns = new Map<number, number>()): void {
    const ranked = bestFirst(members, kind);
    for (const id of members) standIns.set(id, ranked[0]);
    const files =
      kind === 'exact' ? Array.from(Map.groupBy(ranked, (id) => fileOf(shot(id))).values(), ([id]) => id) : ranked;
    for (const part of partsOf(files, decisions)) {
      const [best, ...others] = part;
      const ids = kind === 'similar' ? part.toSorted((a, b) => shot(a).dated - shot(b).dated || a - b) : part;
      const isSpare = (id: number) => isSound(id) && !shot(id).isLinkTarget && !hasOwnMotion(motions, id, best);
      const spare = kind === 'exact' && isSound(best) ? others.filter(isSpare) : [];
      const spareBytes = spare.reduce((sum, id) => sum + shot(id).bytes, 0);
      groups.push({ kind, ids, best: isSound(best) ? best : null, spare, spareBytes });
    }
  }

  function between(chosen: Link[], standIn: (id: number) => number): Link[] {
    return chosen
      .map((link) => ({ ...link, first: standIn(link.first), second: standIn(link.second) }))
      .filter(({ first, second }) => first !== second && isInScope(first) && isInScope(second));
  }

  const bestFile = new Map<number, number>();
  for (const ids of identical) {
    const members = ids.filter(isInScope);
    if (members.length === 0) continue;
    offer('exact', members, bestFile);
    bestFile.set(ids[0], bestFile.get(members[0]) as number);
  }
  /** For the first file of a picture, all that differ from it only in metadata. */
  const variants = new Map<number, number[]>();
  for (const ids of samePixels) {
    const members = ids.map((id) => bestFile.get(id) ?? id).filter(isInScope);
    if (members.length === 0) continue;
    bestFile.set(ids[0], members[0]);
    if (members.length > 1) variants.set(members[0], members);
  }
  const pictures = Object.groupBy(
    between(links, (id) => bestFile.get(id) ?? id),
    (link) => link.relation,
  );
  const { copy = [], similar = [], twins = [] } = pictures;

  const bestCopy = new Map<number, number>();
  const twinPairs = new Set(twins.map(({ first, second }) => pairKey(first, second)));
  const conflict = (a: number, b: number) =>
    twinPairs.has(pairKey(a, b)) || areTwoExposures(shot(a), shot(b)) || areFrames(a, b);
  for (const ids of groupsOf(copy, { conflict, largest: Infinity }))
    offer(
      'copy',
      ids.flatMap((id) => variants.get(id) ?? id),
      bestCopy,
    );
  for (const [first, ids] of variants) if (!bestCopy.has(first)) offer('copy', ids, bestCopy);

  const shots = between([...copy, ...twins, ...similar], (id) => bestCopy.get(id) ?? id);
  for (const ids of groupsOf(shots, { conflict: () => false, largest: MAX_SIMILAR })) offer('similar', ids);
  const dated = groups.map((group) => ({ group, date: shot(group.ids[0]).dated }));
  const order = (kind: DuplicateKind) => duplicateKinds.indexOf(kind);
  dated.sort((a, b) => order(a.group.kind) - order(b.group.kind) || b.date - a.date || a.group.ids[0] - b.group.ids[0]);
  return dated.map(({ group }) => group);
}
