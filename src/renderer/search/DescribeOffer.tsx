import { TextSearch } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useView } from '../navigation/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Notice } from '../ui/EmptyState.tsx';
import { askPhrase } from './models/askPhrase.tsx';
import { useModel } from './models/ModelOffer.tsx';
import styles from './models/models.module.css';
import { describe, describedBy, hasDescription, isPhrase, joinsExamples } from './query/describing.ts';
import { useAnswer } from './results/answers.ts';
import { Preview } from './results/Preview.tsx';

/** Only good matches are previewed, since a preview has no divider. */
function DescribedPhotos({ phrase }: { phrase: string }) {
  const { answer } = useAnswer(useMemo(() => describedBy(phrase), [phrase]));
  return <Preview answer={answer && { ...answer, ids: answer.ids.slice(0, answer.good) }} />;
}

/** Stands in for `children` where no name or tag matches the search box, and the pictures themselves might. */
export function DescribedInstead({ text = '', children }: { text?: string; children: ReactNode }) {
  const phrase = text.trim();
  if (useModel('words')?.state !== 'installed' || !isPhrase(phrase)) return children;
  const actions = (
    <div className={styles.described}>
      <DescribedPhotos phrase={phrase} />
      <Button variant="primary" onPress={() => describe(phrase)}>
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
  const view = useView();
  const joinsTrays = joinsExamples(view);
  const typed = text.trim();
  if (!state || state === 'unsupported' || !isPhrase(typed)) return null;
  const isReady = state === 'installed';
  if (isReady && isListEmpty) return null;
  const inTrays = hasDescription(view) ? 'Replace the description' : 'Add as a description';
  const title = joinsTrays ? inTrays : 'Search by description';

  async function search() {
    const phrase = isReady ? typed : await askPhrase({ title, action: 'Search', initial: typed });
    if (phrase) describe(phrase);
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
