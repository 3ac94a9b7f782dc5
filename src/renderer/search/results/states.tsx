// The empty, loading and failed states of a search.
import { Download, Hourglass, ImageOff, Images, ScanSearch, SearchX, SquareDashedMousePointer } from 'lucide-react';
import type { Progress } from '../../../shared/contract/library.ts';
import type { Search } from '../../../shared/contract/searches.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { isIndexing, useStatus } from '../../engine/queries.ts';
import { goBack, replaceView, type SearchView } from '../../navigation/navigation.ts';
import { showPanel, usePreferences } from '../../navigation/preferences.ts';
import { isEmpty } from '../../region/editing.ts';
import { Button } from '../../ui/Button.tsx';
import { ProgressBar } from '../../ui/controls.tsx';
import { EmptyState, Failure, Loading } from '../../ui/EmptyState.tsx';
import { countOf, formatNumber } from '../../ui/format.ts';
import { ModelOffer } from '../models/ModelOffer.tsx';
import { allExamples, isFace } from '../query/groups.ts';
import { changeQuery } from '../query/history.ts';
import { isGroupView } from '../query/state.ts';
import styles from './Results.module.css';

/** The first search with a preset waits while the library is described for it. */
export function usePresetProgress(search: Search): Progress | undefined {
  const preset = 'preset' in search.query ? search.query.preset : undefined;
  return useStatus(({ progress }) => preset && progress.find(({ stage }) => stage.endsWith(preset)));
}

export function Searching({ preparing }: { preparing: Progress | undefined }) {
  if (!preparing) return <Loading label="Searching…" />;
  const { label, done, total, paused } = preparing;
  const bar = (
    <div className={styles.progress}>
      <ProgressBar label={label} fraction={done / total} />
      {formatNumber(done)} of {countOf(total, 'photo')}
      {paused && ', paused'}
    </div>
  );
  return (
    <EmptyState icon={Hourglass} title="Preparing this preset" actions={bar}>
      Its first use looks at every photo once. You can go on browsing meanwhile.
    </EmptyState>
  );
}

export function NotAsked({ search }: { search: Search }) {
  const hasPanel = usePreferences(({ panel }) => panel === 'search');
  if (search.kind !== 'pattern') {
    const show = !hasPanel && <Button onPress={() => showPanel('search')}>Show the trays</Button>;
    return (
      <EmptyState icon={Images} title="Show what you are looking for" actions={show}>
        Put at least one photo in More like. Drag it there from any folder, or drop or paste a picture.
      </EmptyState>
    );
  }
  return isEmpty(search.query.region) ? (
    <EmptyState icon={SquareDashedMousePointer} title="Select a part of the photo">
      Drag round something, or click squares of the grid. Matches appear here as you go.
    </EmptyState>
  ) : (
    <EmptyState icon={ScanSearch} title="That is too small to search for">
      Make the rectangle larger, so that it holds something to recognise.
    </EmptyState>
  );
}

export function NoResults({ view, notes }: { view: SearchView; notes: string[] }) {
  const indexing = useStatus(isIndexing);
  if (Object.keys(view.filter).length > 0) {
    const clear = <Button onPress={() => replaceView({ ...view, filter: {} })}>Search all photos</Button>;
    return (
      <EmptyState icon={SearchX} title="No matches within the filters" actions={clear}>
        Loosen the filters, or search without them.
      </EmptyState>
    );
  }
  if (!indexing && allExamples(view.search).some(isFace))
    return <EmptyState icon={SearchX} title="No other photo shows this person" />;
  return indexing ? (
    <EmptyState icon={Hourglass} title="No matches yet">
      Photos are still being indexed. Matches appear here as they are found.
    </EmptyState>
  ) : (
    <EmptyState icon={SearchX} title="No matches">
      {notes.join(' ') || 'There are no other photos to compare with. Add a folder to search more.'}
    </EmptyState>
  );
}

export function SearchFailure({ view, error, retry }: { view: SearchView; error: Error; retry(): void }) {
  const code = error instanceof TesseraError && error.code;
  // Another feature set can leave no quality switched on, and without results the panel shows no switches.
  if (code === 'invalid-input' && isGroupView(view) && view.search.query.off?.length) {
    const switchOn = () => changeQuery(view, { off: [] }, { label: 'Switched every quality on' });
    return (
      <EmptyState
        icon={SearchX}
        title="Nothing is left to compare"
        actions={<Button onPress={switchOn}>Switch all on</Button>}
      >
        {error.message}
      </EmptyState>
    );
  }
  switch (code) {
    case 'region-too-small':
      return (
        <EmptyState icon={ScanSearch} title="That is too small to search for">
          {error.message}
        </EmptyState>
      );
    case 'model-missing': {
      const examples = allExamples(view.search);
      const forPictures = examples.some(isFace) ? 'faces' : 'subject';
      const model = examples.some((example) => 'phrase' in example) ? 'words' : forPictures;
      return (
        <EmptyState icon={Download} title="This search needs a model" actions={<ModelOffer model={model} />}>
          {error.message}
        </EmptyState>
      );
    }
    case 'not-found':
      return (
        <EmptyState
          icon={ImageOff}
          title="Part of this search is gone"
          actions={<Button onPress={goBack}>Go back</Button>}
        >
          {error.message}
        </EmptyState>
      );
    default:
      return <Failure title="The search failed" error={error} retry={retry} />;
  }
}
