import { Images, MapPinOff, Scan } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import type { Area } from '../../shared/places.ts';
import { useCommands } from '../commands/registry.ts';
import { isIndexing, useStatus } from '../engine/queries.ts';
import { currentView, navigate, replaceView, type PlacesView as View } from '../navigation/navigation.ts';
import { clearFilters } from '../toolbar/FilterChips.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { Segmented } from '../ui/controls.tsx';
import { EmptyState, Failure, Loading } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { BaseMap } from './BaseMap.tsx';
import { Clusters } from './Clusters.tsx';
import { cameraOf, moveTo, overviewOf, useMapView } from './camera.ts';
import { MapButtons } from './MapButtons.tsx';
import { PlaceList } from './PlaceList.tsx';
import styles from './Places.module.css';
import { useExtent } from './useExtent.ts';

const layouts = [
  { value: false, label: 'Map' },
  { value: true, label: 'List' },
];

function changeView(change: Partial<View>): void {
  const view = currentView();
  if (view.kind === 'places') replaceView({ ...view, ...change });
}

function NoPlaces({ filter }: { filter: Filter }) {
  const indexing = useStatus(isIndexing);
  const isFiltered = Object.keys(filter).length > 0;
  return (
    <EmptyState
      icon={MapPinOff}
      title={isFiltered ? 'No photo with a place matches' : 'No places yet'}
      actions={isFiltered && <Button onPress={clearFilters}>Clear the search and filters</Button>}
    >
      {isFiltered
        ? 'Try fewer filters.'
        : 'Phones record where a photo was taken. For other photos, set the place in Details.'}
      {indexing && ' Some photos are still being indexed.'}
    </EmptyState>
  );
}

/** `isStale` while the extent is still that of an earlier filter. */
function Controls({ filter, extent, isStale }: { filter: Filter; extent: Area | null; isStale: boolean }) {
  const { map, visible } = useMapView();
  const count = useExtent(filter, visible).data?.count;
  useCommands({ zoomIn: { run: () => map.zoomIn() }, zoomOut: { run: () => map.zoomOut() } }, 'view');
  const showAll = () => moveTo(map, overviewOf(map, extent));

  // A new search leads to its photos.
  const asked = JSON.stringify(filter);
  const shownFor = useRef(asked);
  useEffect(() => {
    if (isStale || shownFor.current === asked) return;
    shownFor.current = asked;
    showAll();
  });
  return (
    <>
      <MapButtons>
        <IconButton icon={Scan} label="Fit all photos" onPress={showAll} />
      </MapButtons>
      <div className={styles.inView}>
        {count === 0 && extent && <Button onPress={showAll}>No photos here. Fit all</Button>}
        {count ? (
          <Button
            variant="primary"
            icon={Images}
            onPress={() => navigate({ kind: 'listing', filter: { ...filter, area: visible } })}
          >
            Show {countOf(count, 'photo')}
          </Button>
        ) : null}
      </div>
    </>
  );
}

function PlacesMap({ view: { filter, camera } }: { view: View }) {
  const { data: extent, error, refetch, isPlaceholderData } = useExtent(filter);
  // When the map returns, it should find the photos and not its last position.
  const isEmpty = extent?.count === 0;
  useEffect(() => {
    if (isEmpty) changeView({ camera: undefined });
  }, [isEmpty]);
  if (error) return <Failure title="The map did not load" error={error} retry={refetch} />;
  if (!extent) return <Loading label="Loading the map" />;
  if (isEmpty) return <NoPlaces filter={filter} />;
  return (
    <BaseMap
      label="Map"
      start={(map) => camera ?? overviewOf(map, extent.area)}
      onMove={({ map }) => changeView({ camera: cameraOf(map) })}
    >
      <Clusters filter={filter} />
      <Controls filter={filter} extent={extent.area} isStale={isPlaceholderData} />
    </BaseMap>
  );
}

export default function PlacesView({ view }: { view: View }) {
  const { filter, isList = false } = view;
  const count = useExtent(filter).data?.count;
  return (
    <>
      <ViewHeader title="Places" note={count && !isList ? `${countOf(count, 'photo')} on the map` : ''}>
        <Segmented
          label="Show places as"
          options={layouts}
          value={isList}
          onChange={(value) => changeView({ isList: value })}
        />
      </ViewHeader>
      {isList ? <PlaceList filter={filter} empty={<NoPlaces filter={filter} />} /> : <PlacesMap view={view} />}
    </>
  );
}
