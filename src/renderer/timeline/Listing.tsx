import { ArrowUp } from 'lucide-react';
import { useMemo, useRef } from 'react';
import type { Filter, SortedPhotos } from '../../shared/contract/browse.ts';
import { useAlbumCommands, useSorting } from '../albums/useAlbumListing.ts';
import { AllHidden } from '../culling/AllHidden.tsx';
import type { ListedStacks } from '../culling/fold.ts';
import { withFoldedFrames } from '../culling/stacks.ts';
import { OfflineNotice } from '../folders/OfflineNotice.tsx';
import { Grid } from '../grid/Grid.tsx';
import type { Viewport } from '../grid/useViewport.ts';
import { useListingTitle } from '../navigation/collections.ts';
import { rewind, useView } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { DescribedInstead, DescribeOffer } from '../search/DescribeOffer.tsx';
import { Button } from '../ui/Button.tsx';
import { Failure, Loading } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import { useCountItems } from '../video/itemCounts.ts';
import { tripNameOf } from '../years/tripName.ts';
import { byDay, byMonth, monthsOf } from './calendar.ts';
import { DateLabel } from './DateLabel.tsx';
import { EmptyListing } from './EmptyListing.tsx';
import { ListingHeader } from './ListingHeader.tsx';
import { Scrubber } from './Scrubber.tsx';
import styles from './Timeline.module.css';
import { useListing } from './useListing.ts';

function useCalendar(photos: SortedPhotos | undefined, stacks: ListedStacks) {
  const grouping = usePreferences((preferences) => preferences.grouping);
  const countItems = useCountItems();
  return useMemo(() => {
    if (!photos?.days.length) return {};
    const { days, ids } = photos;
    const noteOf = (start: number, count: number) =>
      countItems(withFoldedFrames(ids.slice(start, start + count), stacks));
    const months = monthsOf(days);
    const { sections, groups } = grouping === 'day' ? byDay(days, months, noteOf) : byMonth(months, noteOf);
    const label = (group: number, width: number) => (
      <DateLabel
        date={groups.dates[group]}
        width={width}
        ids={ids.slice(groups.starts[group], groups.starts[group + 1])}
      />
    );
    return {
      sections,
      groups: { starts: groups.starts, label },
      scrubber: (viewport: Viewport) => <Scrubber viewport={viewport} months={months} />,
    };
  }, [photos, stacks, grouping, countItems]);
}

/** All photos, or those of a folder, an album or a tag. */
export function Listing({ filter }: { filter: Filter }) {
  const sorting = useSorting(filter);
  const { sort } = sorting;
  const viewport = useRef<Viewport>(null);
  const { query, shown, stacks, held, showAll } = useListing(filter, sort, viewport);
  const onReorder = useAlbumCommands(sorting, filter, shown?.ids, viewport);
  const calendar = useCalendar(shown, stacks);

  const view = useView();
  const listTitle = useListingTitle(view);
  const title = tripNameOf(view) ?? listTitle;

  function body() {
    if (query.error) return <Failure title="The photos did not load" error={query.error} retry={query.refetch} />;
    if (!shown) return <Loading label="Loading photos" />;
    if (shown.ids.length === 0) {
      return (
        <AllHidden filter={filter}>
          <DescribedInstead text={filter.text}>
            <EmptyListing filter={filter} />
          </DescribedInstead>
        </AllHidden>
      );
    }
    return (
      <Grid
        label="Photos"
        ids={shown.ids}
        aspects={shown.aspects}
        viewportRef={viewport}
        ranked={sort.by === 'manual'}
        onReorder={onReorder}
        {...calendar}
      />
    );
  }

  function showNew() {
    showAll();
    rewind();
  }

  return (
    <>
      <ListingHeader sorting={sorting} title={title ?? '…'} ids={query.data?.ids} />
      <OfflineNotice folderId={filter.folder?.id} />
      {filter.text && <DescribeOffer text={filter.text} isListEmpty={shown?.ids.length === 0} />}
      <div className={styles.body}>
        {body()}
        {held > 0 && (
          <Button variant="primary" icon={ArrowUp} className={styles.arrivals} preventFocusOnPress onPress={showNew}>
            Show {countOf(held, 'new photo')}
          </Button>
        )}
      </div>
    </>
  );
}
