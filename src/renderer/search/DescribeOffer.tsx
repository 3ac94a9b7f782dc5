import { TextSearch } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { MAX_PHRASE_LENGTH } from '../../shared/limits.ts';
import { changeFilter, currentView, useView } from '../navigation/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Notice } from '../ui/EmptyState.tsx';
import { askPhrase } from './models/askPhrase.tsx';
import { useModel } from './models/ModelOffer.tsx';
import styles from './models/models.module.css';
import { addToTray, openSearch, similarTo } from './query/actions.ts';
import { isGroupView, viewOf } from './query/state.ts';
import { useAnswer } from './results/answers.ts';
import { Preview } from './results/Preview.tsx';

const isPhrase = (text: string) => text.length > 0 && text.length <= MAX_PHRASE_LENGTH;

/** The text leaves the filter, whose other parts stay. */
function describedBy(phrase: string) {
  const { text: _, ...filter } = currentView().filter;
  return { ...viewOf(similarTo([{ phrase }])), filter };
}

function DescribedPhotos({ phrase }: { phrase: string }) {
  const { answer } = useAnswer(useMemo(() => describedBy(phrase), [phrase]));
  return <Preview answer={answer} />;
}

/** Stands in for `children` where no name or tag matches the search box, and the pictures themselves might. */
export function DescribedInstead({ text = '', children }: { text?: string; children: ReactNode }) {
  const phrase = text.trim();
  const isOffered = useModel('words')?.state === 'installed' && isPhrase(phrase);
  useEffect(() => {
    function onKeyDown({ key, target, isComposing }: KeyboardEvent) {
      const typed = target instanceof HTMLInputElement && target.type === 'search' && target.value.trim();
      if (isOffered && key === 'Enter' && !isComposing && typed) openSearch(describedBy(typed));
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [isOffered]);
  if (!isOffered) return children;
  const actions = (
    <div className={styles.described}>
      <DescribedPhotos phrase={phrase} />
      <Button variant="primary" onPress={() => openSearch(describedBy(phrase))}>
        Search by description
      </Button>
    </div>
  );
  return (
    <EmptyState icon={TextSearch} title={`Photos that look like “${phrase}”`} actions={actions}>
      No name, folder or tag has these words. Press Enter to look in the pictures themselves.
    </EmptyState>
  );
}

/** Above the photos whose names and tags match the search box: takes the same text as a description. */
export function DescribeOffer({ text, isListEmpty }: { text: string; isListEmpty?: boolean }) {
  const state = useModel('words')?.state;
  const joinsTrays = isGroupView(useView());
  const typed = text.trim();
  if (!state || state === 'unsupported' || !isPhrase(typed)) return null;
  const isReady = state === 'installed';
  if (isReady && isListEmpty) return null;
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
