import { useDeferredValue } from 'react';
import { commands } from '../../shared/commands.ts';
import { useView } from '../navigation/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import styles from './panel/Panel.module.css';
import { WhatMatters } from './panel/WhatMatters.tsx';
import { clearTrays, showResults } from './query/actions.ts';
import { allExamples } from './query/groups.ts';
import { isGroupView, useGroupQuery } from './query/state.ts';
import { isRunnable, useAnswer } from './results/answers.ts';
import { Preview } from './results/Preview.tsx';
import { Trays } from './trays/Trays.tsx';

/** The trays of the group query. While the user browses for examples, it previews the best results. */
export function SearchPanel() {
  const view = useGroupQuery((query) => query.view);
  const isBrowsing = !isGroupView(useView());
  const { answer } = useAnswer(view);
  // The results come first: these controls are drawn in the time that is left.
  const explained = useDeferredValue(answer);
  return (
    <>
      <PanelHeader title="Search by example" close="Close the trays" shortcut={commands.toggleSearchPanel.key}>
        {allExamples(view.search).length > 0 && (
          <Button variant="quiet" aria-label="Clear the trays" onPress={clearTrays}>
            Clear
          </Button>
        )}
      </PanelHeader>
      <div className={styles.body}>
        <Trays view={view} />
        <WhatMatters view={view} answer={answer && explained} />
      </div>
      {isBrowsing && isRunnable(view) && (
        <div className={styles.foot}>
          <Preview answer={answer} />
          <Button variant="primary" onPress={showResults}>
            Show results
          </Button>
        </div>
      )}
    </>
  );
}
