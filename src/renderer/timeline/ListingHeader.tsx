import { ArrowDownUp } from 'lucide-react';
import { useMemo } from 'react';
import { BY_HAND } from '../../shared/albumOrder.ts';
import type { Sort } from '../../shared/contract/browse.ts';
import { AlbumActions } from '../albums/AlbumActions.tsx';
import type { Sorting } from '../albums/useAlbumListing.ts';
import { keyLabel } from '../commands/keys.ts';
import { CullMenu } from '../culling/CullMenu.tsx';
import { useSelection } from '../navigation/selection.ts';
import { SelectionActions } from '../organise/SelectionActions.tsx';
import { SuggestButton } from '../suggestions/SuggestButton.tsx';
import { Button } from '../ui/Button.tsx';
import { formatNumber } from '../ui/format.ts';
import { MenuButton, type MenuItems } from '../ui/Menu.tsx';
import { toast } from '../ui/toast.tsx';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { useCountItems } from '../video/itemCounts.ts';
import styles from './Timeline.module.css';
import { TimeScale } from './TimeScale.tsx';

const orders: Record<Sort['by'], { label: string; descending: string; ascending: string }> = {
  date: { label: 'Date', descending: 'Newest first', ascending: 'Oldest first' },
  name: { label: 'Name', descending: 'Z to A', ascending: 'A to Z' },
  rating: { label: 'Rating', descending: 'Best first', ascending: 'Best last' },
  size: { label: 'File size', descending: 'Largest first', ascending: 'Smallest first' },
  manual: { label: 'By hand', descending: 'By hand', ascending: 'By hand' },
};

function sortMenu({ album, sort: { by, descending }, setSort }: Sorting): MenuItems {
  const choice = (label: string, checked: boolean, sort: Sort) => ({ label, checked, run: () => setSort(sort) });
  const explain = () =>
    toast(`Drag photos into place, or move them with ${keyLabel('Alt+Shift+Left')} and ${keyLabel('Right')}.`);
  return [
    album && (album.byHand ? choice('By hand', by === 'manual', BY_HAND) : { label: 'By hand', run: explain }),
    ...(['date', 'name', 'rating', 'size'] as const).map((key) =>
      choice(orders[key].label, key === by, { by: key, descending: key !== 'name' }),
    ),
    'separator',
    by !== 'manual' && choice(orders[by].descending, descending, { by, descending: true }),
    by !== 'manual' && choice(orders[by].ascending, !descending, { by, descending: false }),
  ];
}

export function ListingHeader({ sorting, title, ids }: { sorting: Sorting; title: string; ids?: number[] }) {
  const { album, sort } = sorting;
  const selected = useSelection((selection) => selection.ids.size);
  const countItems = useCountItems();
  const mixedNoun = selected > 0 ? 'item' : undefined;
  const total = useMemo(() => (ids ? countItems(ids, mixedNoun) : ''), [ids, countItems, mixedNoun]);
  const order = orders[sort.by][sort.descending ? 'descending' : 'ascending'];
  const yields = selected > 0 || undefined;
  const selection = (
    <>
      {formatNumber(selected)} <span className={styles.roomy}>of {total}</span> selected
    </>
  );
  return (
    <ViewHeader title={title} note={selected > 0 ? selection : total}>
      <SelectionActions />
      <SuggestButton />
      {album && selected === 0 && <AlbumActions album={album} isEmpty={!ids?.length} />}
      <CullMenu />
      {sort.by === 'date' && (
        <div className={styles.roomy} data-yields={yields}>
          <TimeScale />
        </div>
      )}
      <MenuButton label="Sort" items={sortMenu(sorting)}>
        <Button variant="quiet" icon={ArrowDownUp} aria-label={`Sort: ${order}`}>
          <span className={styles.order} data-yields={yields}>
            {order}
          </span>
        </Button>
      </MenuButton>
    </ViewHeader>
  );
}
