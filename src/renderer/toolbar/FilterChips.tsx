import { focusGrid } from '../grid/gridInput.ts';
import { collectionOf, smartAlbumIdOf } from '../navigation/collections.ts';
import { currentView, navigate, type View } from '../navigation/navigation.ts';
import { SmartAlbumChanges } from '../smartAlbums/SaveControls.tsx';
import { useSmartAlbum } from '../smartAlbums/useSmartAlbum.ts';
import { Button } from '../ui/Button.tsx';
import { Chip } from '../ui/Chip.tsx';
import type { FilterChip } from './chips.ts';
import { narrowBy, narrowTo } from './narrow.ts';
import styles from './Toolbar.module.css';

/** Leaves a smart album too, which is nothing but its filters. */
export function clearFilters(): void {
  const view = currentView();
  if (smartAlbumIdOf(view)) navigate({ kind: 'listing', filter: {} });
  else narrowTo(collectionOf(view));
}

export function FilterChips({ view, chips }: { view: View; chips: FilterChip[] }) {
  const { album, isChanged } = useSmartAlbum(view);
  if (chips.length === 0 && !isChanged) return null;
  return (
    <section
      className={styles.chips}
      aria-label="Filters in use"
      // Each button here goes away when it is clicked, and would take the focus with it.
      onClickCapture={({ detail: clicks }) => clicks > 0 && focusGrid()}
    >
      {chips.map(({ label, removal }) => (
        <Chip key={JSON.stringify(Object.entries(removal))} accent label={label} onRemove={() => narrowBy(removal)} />
      ))}
      {chips.length > 1 && !album && (
        <Button variant="quiet" onPress={clearFilters}>
          Clear all
        </Button>
      )}
      {album && isChanged && <SmartAlbumChanges album={album} filter={view.filter} />}
    </section>
  );
}
