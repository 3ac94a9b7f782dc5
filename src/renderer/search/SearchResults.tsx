import type { SearchView } from '../navigation/navigation.ts';
import { SpatialResults, type SpatialView } from '../region/SpatialResults.tsx';
import { DescribeOffer } from './DescribeOffer.tsx';
import { ResultList } from './results/ResultList.tsx';
import { ResultsHeader } from './results/ResultsHeader.tsx';
import { useResults } from './results/useResults.ts';

const isSpatial = (view: SearchView): view is SpatialView => view.search.kind !== 'examples';

/** The view of any search. */
export function SearchResults({ view }: { view: SearchView }) {
  const results = useResults(view);
  const list = <ResultList view={view} results={results} />;
  return (
    <>
      <ResultsHeader view={view} results={results} />
      {!isSpatial(view) && view.filter.text && <DescribeOffer text={view.filter.text} />}
      {isSpatial(view) ? (
        <SpatialResults view={view} answer={results.answer}>
          {list}
        </SpatialResults>
      ) : (
        list
      )}
    </>
  );
}
