import { memo, Suspense, useEffect } from 'react';
import { Details } from '../details/Details.tsx';
import { StartOfView } from '../navigation/focus.tsx';
import { useNavigation, useView, type View } from '../navigation/navigation.ts';
import { usePreferences, useSidebarShown } from '../navigation/preferences.ts';
import { useCurrentFilter } from '../navigation/useCurrentFilter.ts';
import { MapAbove } from '../places/MapAbove.tsx';
import { Places } from '../places/Places.tsx';
import { SearchPanel } from '../search/SearchPanel.tsx';
import { SearchResults } from '../search/SearchResults.tsx';
import { Sidebar } from '../sidebar/Sidebar.tsx';
import { Listing } from '../timeline/Listing.tsx';
import { Toolbar } from '../toolbar/Toolbar.tsx';
import { onDemand } from '../ui/onDemand.tsx';
import { ToastRoom } from '../ui/toast.tsx';
import { usePreparedPhotos } from '../viewer/prepare.ts';
import { closeViewer, useViewer } from '../viewer/state.ts';
import { Viewer } from '../viewer/Viewer.tsx';
import styles from './App.module.css';
import { Boundary } from './Boundary.tsx';
import { LibraryNotices } from './LibraryNotices.tsx';

const AlbumsView = onDemand('AlbumsView', () => import('../albums/AlbumsView.tsx'));
const DuplicatesView = onDemand('DuplicatesView', () => import('../duplicates/DuplicatesView.tsx'));
const CompareView = onDemand('CompareView', () => import('../culling/CompareView.tsx'));
const SuggestionsView = onDemand('SuggestionsView', () => import('../suggestions/SuggestionsView.tsx'));
const Missing = onDemand('Missing', () => import('../missing/Missing.tsx'));
const ToSort = onDemand('ToSort', () => import('../piles/ToSort.tsx'));
const PeopleView = onDemand('PeopleView', () => import('../people/PeopleView.tsx'));
const Problems = onDemand('Problems', () => import('../problems/Problems.tsx'));
const YearsView = onDemand('YearsView', () => import('../years/YearsView.tsx'));

/** These can grow shorter for a message without moving anything. The others have buttons at their foot. */
const SCROLLING_VIEWS: View['kind'][] = ['listing', 'search', 'years', 'albums', 'missing', 'problems'];

function Content({ view }: { view: View }) {
  switch (view.kind) {
    case 'listing':
      return <Listing filter={view.filter} />;
    case 'search':
      return <SearchResults view={view} />;
    case 'years':
      return <YearsView filter={view.filter} />;
    case 'albums':
      return <AlbumsView folderId={view.folderId} />;
    case 'duplicates':
      return <DuplicatesView filter={view.filter} />;
    case 'compare':
      return <CompareView ids={view.ids} />;
    case 'people':
      return <PeopleView view={view} />;
    case 'places':
      return <Places view={view} />;
    case 'piles':
      return <ToSort filter={view.filter} />;
    case 'suggestions':
      return <SuggestionsView filter={view.filter} />;
    case 'missing':
      return <Missing />;
    case 'problems':
      return <Problems />;
  }
}

/** It stays as it is when the viewer opens over it. */
const CurrentVisit = memo(function CurrentVisit() {
  const { key, view } = useNavigation((navigation) => navigation.current);
  return (
    <>
      <Toolbar />
      <StartOfView />
      <LibraryNotices />
      <Boundary key={key}>
        <MapAbove view={view} />
        <Suspense>
          <Content view={view} />
        </Suspense>
      </Boundary>
    </>
  );
});

export function Main() {
  const view = useView();
  const sidebar = useSidebarShown();
  const panel = usePreferences((preferences) => preferences.panel);
  const viewed = useViewer((viewer) => viewer.ids);
  useEffect(() => closeViewer, []);
  useCurrentFilter(view.filter);
  usePreparedPhotos();
  const toastRoom = !sidebar && !viewed && SCROLLING_VIEWS.includes(view.kind) && <ToastRoom place="foot" />;
  return (
    <>
      <div className={styles.columns} inert={viewed !== null}>
        {sidebar && <Sidebar />}
        <main className={styles.main}>
          <CurrentVisit />
          {toastRoom}
        </main>
        {panel && (
          <aside className={styles.panel} aria-label={panel === 'search' ? 'Search by example' : 'Details'}>
            <Boundary key={panel}>
              <Suspense>{panel === 'search' ? <SearchPanel /> : !viewed && <Details />}</Suspense>
            </Boundary>
            {toastRoom}
          </aside>
        )}
      </div>
      {viewed && <Viewer ids={viewed} />}
    </>
  );
}
