import { type CSSProperties, type ReactNode, useMemo, useState } from 'react';
import type { SearchView } from '../navigation/navigation.ts';
import { usePicture } from '../search/picture/usePicture.ts';
import type { SpatialSearch } from '../search/query/groups.ts';
import type { Answer } from '../search/results/answers.ts';
import { ResultList } from '../search/results/ResultList.tsx';
import { useResults } from '../search/results/useResults.ts';
import { MethodControls } from './MethodControls.tsx';
import { type Method, methodName } from './methods.ts';
import styles from './QueryPane.module.css';
import { RegionEditor } from './RegionEditor.tsx';
import { Stage } from './Stage.tsx';

export type SpatialView = SearchView & { search: SpatialSearch };

/** A wider photo needs the whole width of the view. */
const PANORAMA = 2.2;
const COMPARED = 20;

const explanations = {
  layout: 'Photos with the same colours and shapes in the same places.',
  subimage:
    'Photos of which this picture is a part, with that part outlined. Paste or drop a crop to find its original.',
};

function Column({ method, note, children }: { method: Method; note?: string; children: ReactNode }) {
  return (
    <div className={styles.column}>
      <div className={styles.method}>
        <h2>{methodName(method)}</h2>
        {note}
      </div>
      {children}
    </div>
  );
}

function RivalResults({ view, rival, first }: { view: SpatialView; rival: Method; first: Answer | undefined }) {
  const rivalView = useMemo(() => {
    const query = { ...view.search.query, preset: rival.preset, delta: rival.delta };
    return { ...view, search: { ...view.search, query } as SpatialSearch };
  }, [view, rival]);
  const results = useResults(rivalView);
  const best = results.isWaiting ? [] : (results.answer?.ids.slice(0, COMPARED) ?? []);
  const shared = new Set(best).intersection(new Set(first?.ids.slice(0, COMPARED))).size;
  return (
    <Column method={rival} note={best.length > 0 ? `${shared} of the best ${best.length} are in both` : undefined}>
      <ResultList view={view} asked={rivalView} results={results} secondary />
    </Column>
  );
}

interface Props {
  view: SpatialView;
  answer: Answer | undefined;
  /** The results. */
  children: ReactNode;
}

/** A search by layout, region or crop: its picture and controls, beside its results. */
export function SpatialResults({ view, answer, children }: Props) {
  const { search } = view;
  const [rival, setRival] = useState<Method>();
  const picture = usePicture(search.query.source);
  const aspect = picture?.aspect ?? 1.5;
  const method = <MethodControls view={view} rival={rival} setRival={setRival} />;
  return (
    <div className={styles.frame}>
      <div
        className={styles.split}
        data-kind={search.kind}
        style={{ '--aspect': aspect } as CSSProperties}
        data-stacked={rival !== undefined || (search.kind === 'pattern' && aspect > PANORAMA) || undefined}
      >
        <section className={styles.pane} aria-label="What to look for">
          {search.kind === 'pattern' ? (
            <RegionEditor view={{ ...view, search }} picture={picture} answer={answer}>
              {method}
            </RegionEditor>
          ) : (
            <>
              <Stage picture={picture} />
              <div className={styles.controls}>
                <p>{explanations[search.kind]}</p>
                {method}
              </div>
            </>
          )}
        </section>
        <div className={styles.results}>
          {rival ? <Column method={search.query}>{children}</Column> : <div className={styles.column}>{children}</div>}
          {rival && <RivalResults view={view} rival={rival} first={answer} />}
        </div>
      </div>
    </div>
  );
}
