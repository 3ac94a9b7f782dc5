import type { Filter } from '../../shared/contract/browse.ts';
import { MAX_RATING } from '../../shared/limits.ts';
import { collectionOf, collectionPart, useCollectionNames } from '../navigation/collections.ts';
import { changeFilter, currentView, replaceView, rewind, type View } from '../navigation/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { Chip } from '../ui/Chip.tsx';
import { countOf, formatDate, formatMonth, typeNames } from '../ui/format.ts';
import styles from './Toolbar.module.css';

const spell = (date: string) => (date.length === 4 ? date : date.length === 7 ? formatMonth(date) : formatDate(date));

export function clearFilters(): void {
  const view = currentView();
  replaceView({ ...view, filter: view.kind === 'listing' ? collectionOf(view.filter) : {} });
  rewind();
}

/** Says what narrows the view, so that no filter is forgotten. */
export function FilterChips({ view }: { view: View }) {
  const { filter } = view;
  const { from, to, minRating = 0, types } = filter;
  const labels: Partial<Record<keyof Filter, string>> = {
    ...useCollectionNames(filter),
    from: from && `From ${spell(from)}`,
    to: to && `To ${spell(to)}`,
    minRating: countOf(minRating, 'star') + (minRating < MAX_RATING ? ' or more' : ''),
    kind: filter.kind === 'video' ? 'Videos' : 'Photos only',
    types: types?.map((type) => typeNames[type]).join(', '),
  };
  const title = view.kind === 'listing' || view.kind === 'suggestions' ? collectionPart(filter) : undefined;
  const parts = (Object.keys(filter) as (keyof Filter)[]).filter((part) => part !== title && part !== 'text');
  if (parts.length === 0) return null;
  return (
    <section className={styles.chips} aria-label="Filters in use">
      {parts.map((part) => (
        <Chip key={part} accent label={labels[part] || '…'} onRemove={() => changeFilter({ [part]: undefined })} />
      ))}
      {parts.length > 1 && (
        <Button variant="quiet" onPress={clearFilters}>
          Clear all
        </Button>
      )}
    </section>
  );
}
