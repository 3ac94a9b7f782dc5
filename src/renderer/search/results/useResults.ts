import { useState } from 'react';
import { flushSync } from 'react-dom';
import { queryClient } from '../../engine/queries.ts';
import { type SearchView, useNavigation } from '../../navigation/navigation.ts';
import { answerOptions, FIRST_PAGE, MAX_RESULTS, useAnswer } from './answers.ts';
import { useMovedDivider, withMovedDivider } from './movedDividers.ts';

const doubled = (top: number) => Math.min(2 * top, MAX_RESULTS);

/** On coming back, as many results as it takes to restore the scroll position and the selection. */
function topOnArrival(): number {
  const { anchor, selection } = useNavigation.getState().current.memory;
  const needed = Math.min(MAX_RESULTS, Math.max((anchor?.index ?? 0) + FIRST_PAGE / 4, selection?.ids.size ?? 0));
  let top = FIRST_PAGE;
  while (top < needed) top = doubled(top);
  return top;
}

/** An answer that grows as the user scrolls. */
export function useResults(view: SearchView) {
  const [top, setTop] = useState(topOnArrival);
  const answering = useAnswer(view, top);
  const answer = useMovedDivider(answering.answer);
  const { isWaiting } = answering;
  return {
    ...answering,
    answer,
    loadMore() {
      if (answer?.hasMore && !isWaiting) setTop(doubled(top));
    },
    /** Every match above the divider, which may lie beyond those loaded so far. The list shows them all by then. */
    async allGood(): Promise<number[]> {
      for (let reach = top; ; reach = doubled(reach)) {
        const { ids, good, hasMore } = withMovedDivider(await queryClient.fetchQuery(answerOptions(view, reach)));
        if (good === ids.length && hasMore) continue;
        flushSync(() => setTop(reach));
        return ids.slice(0, good);
      }
    },
  };
}

export type PagedResults = ReturnType<typeof useResults>;
