import { HandMade } from '../canvas/HandMade.tsx';
import type { SearchView } from '../navigation/navigation.ts';
import { RegionResults, type RegionView } from '../region/RegionResults.tsx';
import { DescribeOffer } from './DescribeOffer.tsx';
import { hasDescription } from './query/describing.ts';
import { isHandMade } from './query/groups.ts';
import { ResultList } from './results/ResultList.tsx';
import { ResultsHeader } from './results/ResultsHeader.tsx';
import { useResults } from './results/useResults.ts';

const isRegionView = (view: SearchView): view is RegionView =>
  view.search.kind !== 'examples' && !isHandMade(view.search);

/** The view of any search. */
export function SearchResults({ view }: { view: SearchView }) {
  const results = useResults(view);
  const list = <ResultList view={view} results={results} />;
  return (
    <>
      <ResultsHeader view={view} results={results} />
      {view.search.kind === 'examples' && view.filter.text && (
        <DescribeOffer text={view.filter.text} isListEmpty={hasDescription(view) && results.answer?.ids.length === 0} />
      )}
      {isRegionView(view) ? (
        <RegionResults view={view} answer={results.answer}>
          {list}
        </RegionResults>
      ) : isHandMade(view.search) ? (
        <HandMade view={view}>{list}</HandMade>
      ) : (
        list
      )}
    </>
  );
}
