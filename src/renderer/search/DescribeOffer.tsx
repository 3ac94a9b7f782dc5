import { TextSearch } from 'lucide-react';
import { useMemo } from 'react';
import { changeFilter, currentView, useView } from '../navigation/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/EmptyState.tsx';
import { askPhrase, LONGEST_PHRASE } from './models/askPhrase.tsx';
import { useModel } from './models/ModelOffer.tsx';
import { addToTray, openSearch, similarTo } from './query/actions.ts';
import { isGroupView, viewOf } from './query/state.ts';
import { useAnswer } from './results/answers.ts';
import { Preview } from './results/Preview.tsx';

/** The words leave the filter, whose other parts stay. */
function describedBy(phrase: string) {
  const { text: _, ...filter } = currentView().filter;
  return { ...viewOf(similarTo([{ phrase }])), filter };
}

function DescribedPhotos({ phrase }: { phrase: string }) {
  const { answer } = useAnswer(useMemo(() => describedBy(phrase), [phrase]));
  return <Preview answer={answer} />;
}

/** Above the photos whose names and tags match the search box: takes the same words as a description. */
export function DescribeOffer({ text }: { text: string }) {
  const state = useModel('words')?.state;
  const joinsTrays = isGroupView(useView());
  const typed = text.trim();
  if (!state || state === 'unsupported' || !typed || typed.length > LONGEST_PHRASE) return null;
  const isReady = state === 'installed';
  const title = joinsTrays ? 'Add as a description' : 'Search by description';

  async function search() {
    const phrase = isReady ? typed : await askPhrase({ title, action: 'Search', initial: typed });
    if (!phrase) return;
    if (!joinsTrays) return openSearch(describedBy(phrase));
    changeFilter({ text: undefined });
    addToTray([{ phrase }], 'like');
  }
  const actions = (
    <>
      {isReady && !joinsTrays && <DescribedPhotos phrase={typed} />}
      <Button onPress={search}>{isReady ? title : `${title}…`}</Button>
    </>
  );
  return (
    <Notice icon={TextSearch} actions={actions}>
      Tessera can also look for “{typed}” in the pictures themselves.
    </Notice>
  );
}
