import { X } from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo } from 'react';
import type { SearchView } from '../navigation/navigation.ts';
import { usePicture } from '../search/picture/usePicture.ts';
import type { RegionSearch } from '../search/query/groups.ts';
import { changeQuery } from '../search/query/history.ts';
import type { Answer } from '../search/results/answers.ts';
import { ResultList } from '../search/results/ResultList.tsx';
import { useResults } from '../search/results/useResults.ts';
import { IconButton } from '../ui/Button.tsx';
import { MethodBar, MethodControls, type MethodProps } from './MethodControls.tsx';
import type { Method } from './methods.ts';
import styles from './QueryPane.module.css';
import { QueryPicture } from './QueryPicture.tsx';
import { RegionEditor } from './RegionEditor.tsx';

export type RegionView = SearchView & { search: RegionSearch };

/** A wider photo needs the whole width of the view. */
const PANORAMA = 2.2;
const COMPARED = 20;

const explanations = {
  layout: 'Photos with the same colours and shapes in the same positions.',
  subimage:
    'Photos of which this picture is a part, with that part outlined. Paste or drop a crop to find its original.',
};

interface ComparedProps extends MethodProps {
  view: RegionView;
  /** The answer that it is compared with. */
  first: Answer | undefined;
  onClose(): void;
}

function ComparedResults({ view, first, onClose, ...choice }: ComparedProps) {
  const compared = choice.method;
  const comparedView = useMemo(() => {
    const query = { ...view.search.query, preset: compared.preset, delta: compared.delta, compared: undefined };
    return { ...view, search: { ...view.search, query } as RegionSearch };
  }, [view, compared]);
  const results = useResults(comparedView);
  const best = results.isWaiting ? [] : (results.answer?.ids.slice(0, COMPARED) ?? []);
  const shared = new Set(best).intersection(new Set(first?.ids.slice(0, COMPARED))).size;
  return (
    <div className={styles.column}>
      <MethodBar label="Second method" {...choice}>
        <span>{best.length > 0 && `${shared} of the best ${best.length} in both`}</span>
        <IconButton icon={X} label="Stop comparing" onPress={onClose} />
      </MethodBar>
      <ResultList view={view} asked={comparedView} results={results} secondary />
    </div>
  );
}

interface Props {
  view: RegionView;
  answer: Answer | undefined;
  /** The results. */
  children: ReactNode;
}

/** A search by layout, region or crop: its picture and controls, beside its results. */
export function RegionResults({ view, answer, children }: Props) {
  const { search } = view;
  const { compared } = search.query;
  const setCompared = (method: Method | undefined) =>
    changeQuery(view, { compared: method }, { label: method ? 'Chose a method to compare' : 'Stopped comparing' });
  const picture = usePicture(search.query.source);
  const aspect = picture?.aspect ?? 1.5;
  const own: MethodProps = {
    method: search.query,
    onChange: (method) => changeQuery(view, method, { label: 'Changed the method' }),
  };
  const compare = (isOn: boolean) =>
    setCompared(isOn ? { preset: search.query.preset ? undefined : 'jomier' } : undefined);
  const advanced = <MethodControls {...own} isComparing={compared !== undefined} onCompare={compare} />;
  return (
    <div className={styles.frame}>
      <div
        className={styles.split}
        data-kind={search.kind}
        style={{ '--aspect': aspect } as CSSProperties}
        data-stacked={compared !== undefined || (search.kind === 'pattern' && aspect > PANORAMA) || undefined}
      >
        <section className={styles.pane} aria-label="What to look for">
          {search.kind === 'pattern' ? (
            <RegionEditor view={{ ...view, search }} picture={picture} answer={answer}>
              {advanced}
            </RegionEditor>
          ) : (
            <>
              <QueryPicture picture={picture} />
              <div className={styles.controls}>
                <p>{explanations[search.kind]}</p>
                {advanced}
              </div>
            </>
          )}
        </section>
        <div className={styles.results}>
          <div className={styles.column}>
            {compared && <MethodBar label="First method" {...own} />}
            {children}
          </div>
          {compared && (
            <ComparedResults
              view={view}
              first={answer}
              method={compared}
              onChange={setCompared}
              onClose={() => compare(false)}
            />
          )}
        </div>
      </div>
    </div>
  );
}
