import { useMemo, useState } from 'react';
import { create } from 'zustand';
import type { DuplicateGroup } from '../../shared/contract/duplicates.ts';

/** The group under review. It stays put while others come and go, and returns when settling it is undone. */
export function useCurrentGroup(groups: DuplicateGroup[]) {
  // The first of these photos that is still in a group identifies the current one.
  const [cursor, setCursor] = useState({ anchors: groups[0].ids, index: 0 });
  const within = (index: number) => Math.max(0, Math.min(groups.length - 1, index));
  const goTo = (to: number) => setCursor({ anchors: groups[within(to)].ids, index: within(to) });
  const indexOf = useMemo(() => new Map(groups.flatMap(({ ids }, at) => ids.map((id) => [id, at]))), [groups]);
  const found = indexOf.get(cursor.anchors.find((id) => indexOf.has(id)) ?? 0) ?? -1;
  if (found < 0) goTo(cursor.index);
  const index = found < 0 ? within(cursor.index) : found;
  const next = groups[index + 1] ?? groups[index - 1];
  const expectToLeave = () => setCursor({ anchors: [...groups[index].ids, ...(next?.ids ?? [])], index });
  return { index, goTo, expectToLeave };
}

/**
 * For each group, whether to keep each photo that the user has decided on. The rest follow the proof, so a spare file
 * that is edited meanwhile is kept again. A group's choice lasts until its members change.
 */
const useChoices = create<Record<string, Record<number, boolean>>>(() => ({}));
export const groupKeyOf = ({ ids }: DuplicateGroup) => ids.toSorted().join();

export type Choice = ReturnType<typeof choiceFor>;

export function choiceFor(group: DuplicateGroup, choices = useChoices.getState()) {
  const { ids, best, spare } = group;
  const [decided = {}, isSpare] = [choices[groupKeyOf(group)], new Set(spare)];
  const chosen = new Set(ids.filter((id) => decided[id] ?? !isSpare.has(id)));
  const decide = (keeps: Record<number, boolean>) =>
    useChoices.setState({ [groupKeyOf(group)]: { ...decided, ...keeps } });
  const kept = ids.filter((id) => chosen.has(id));
  const others = ids.filter((id) => !chosen.has(id));
  return {
    kept,
    others,
    /** The one that inherits the others' marks. */
    heir: kept.find((id) => id === best) ?? kept[0],
    /** Something is kept, and something is not. */
    isSound: kept.length > 0 && others.length > 0,
    toggle: (id: number) => decide({ [id]: !chosen.has(id) }),
    keepOnly: (id: number) => decide(Object.fromEntries(ids.map((each) => [each, each === id]))),
  };
}

export const useChoice = (group: DuplicateGroup): Choice => choiceFor(group, useChoices());
