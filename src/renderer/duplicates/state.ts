import { useState } from 'react';
import type { DuplicateGroup } from '../../shared/contract/duplicates.ts';

/** The group under review. It stays put while others come and go, and returns when settling it is undone. */
export function usePlace(groups: DuplicateGroup[]) {
  // The first of these photos that is still in a group marks the place.
  const [place, setPlace] = useState({ anchors: groups[0].ids, index: 0 });
  const within = (index: number) => Math.max(0, Math.min(groups.length - 1, index));
  const goTo = (to: number) => setPlace({ anchors: groups[within(to)].ids, index: within(to) });
  let found = -1;
  for (const id of place.anchors) if (found < 0) found = groups.findIndex(({ ids }) => ids.includes(id));
  if (found < 0) goTo(place.index);
  const index = found < 0 ? within(place.index) : found;
  const next = groups[index + 1] ?? groups[index - 1];
  const expectToLeave = () => setPlace({ anchors: [...groups[index].ids, ...(next?.ids ?? [])], index });
  return { index, goTo, expectToLeave };
}

export type Choice = ReturnType<typeof useChoice>;

/** Which of a group's photos to keep. Each group remembers its own, until its members change. */
export function useChoice({ kind, ids, best }: DuplicateGroup) {
  const [choices, setChoices] = useState<Record<string, number[]>>({});
  const key = ids.toSorted().join();
  // Similar shots are different photos, so none is marked for the trash unasked.
  const suggested = kind === 'similar' ? ids : ids.filter((id) => id === best);
  const chosen = choices[key] ?? suggested;
  const choose = (kept: number[]) => setChoices({ ...choices, [key]: kept });
  const kept = ids.filter((id) => chosen.includes(id));
  const others = ids.filter((id) => !chosen.includes(id));
  return {
    kept,
    others,
    /** Something is kept, and something is not. */
    isSound: kept.length > 0 && others.length > 0,
    toggle: (id: number) => choose(kept.includes(id) ? kept.filter((each) => each !== id) : [...kept, id]),
    keepOnly: (id: number) => choose([id]),
  };
}
