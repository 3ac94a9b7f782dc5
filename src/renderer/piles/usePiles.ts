import { useEffect, useMemo, useRef, useState } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import { sampleOfPile } from '../../shared/pileSample.ts';
import { edit } from '../engine/edits.ts';
import { isIndexing, useCall, useStatus } from '../engine/queries.ts';
import { useModel } from '../search/models/ModelOffer.tsx';
import { type KeyedPile, positionOf, REST, remaining } from './arrangement.ts';
import { showPile, sort, useSorting } from './state.ts';

/** The piles of a filter's untagged photos, less whatever has been tagged since they were found. */
export function usePiles(filter: Filter) {
  const untagged = useCall('piles.untagged', { filter });
  const { asked, found, error, piles, current } = useSorting();
  const isBusy = useStatus((status) => isIndexing(status) || status.progress.some(({ paused }) => !paused));
  const model = useModel('subject')?.state;
  // A named pile leaves at once, so that the next keys go to the next pile.
  const [naming, setNaming] = useState<KeyedPile[]>([]);

  const isOwn = asked?.filter === JSON.stringify(filter);
  const shown = useMemo(() => {
    if (!isOwn || !found || !untagged.data) return undefined;
    const named = new Set(naming.flatMap(({ ids }) => ids));
    const left = untagged.data.ids.filter((id) => !named.has(id));
    return remaining(piles, left);
  }, [isOwn, found, untagged.data, piles, naming]);
  const aspects = useMemo(
    () => new Map(untagged.data?.ids.map((id, index) => [id, untagged.data.aspects[index]])),
    [untagged.data],
  );
  const count = shown?.filter(({ key }) => key !== REST).length;

  const conditions = `${model === 'installed'} ${isBusy}`;
  const hasNewPhotos = useMemo(() => untagged.data?.ids.some((id) => !found?.ids.has(id)), [untagged.data, found]);
  const isOutdated = shown !== undefined && (hasNewPhotos || (!isBusy && asked?.conditions !== conditions));
  const sortAgain = () => sort(filter, conditions);

  // Piles never change under the user's hands: only on arrival, or while there are none.
  const isArriving = useRef(true);
  useEffect(() => {
    if (model === undefined || isBusy === undefined || (isOwn && untagged.isFetching)) return;
    const isUntouched = useSorting.getState().past.length === 0;
    if (!isOwn || (isOutdated && isUntouched && (isArriving.current || (count === 0 && !isBusy)))) void sortAgain();
    isArriving.current = false;
  });

  // A pile that comes back, as when its name is undone, is the one to look at.
  const before = useRef({ piles, shown });
  useEffect(() => {
    const had = before.current.piles === piles && before.current.shown;
    const keys = had && new Set([REST, ...had.map(({ key }) => key)]);
    const returned = keys && shown?.find(({ key }) => !keys.has(key));
    if (returned) showPile(returned.key);
    before.current = { piles, shown };
  }, [piles, shown]);

  async function name(pile: KeyedPile, tag: string | string[]) {
    showPile(pile.key);
    setNaming((others) => [...others, pile]);
    await edit('tags.add', { ids: pile.ids, tag });
    await untagged.refetch();
    setNaming((all) => all.filter((other) => other !== pile));
  }

  return {
    shown,
    count,
    position: shown ? positionOf(piles, shown, current) : 0,
    aspects,
    features: found?.features,
    error: untagged.error ?? (isOwn ? error : undefined),
    retry: untagged.error ? untagged.refetch : sortAgain,
    isBusy,
    isSaving: naming.length > 0,
    isOutdated,
    sortAgain,
    name,
  };
}

export function useSuggestedName({ key, ids, kind }: KeyedPile) {
  const piles = [{ ids: sampleOfPile(ids), kind }];
  return useCall('piles.names', { piles }, { enabled: key !== REST });
}
