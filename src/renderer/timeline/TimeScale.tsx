import { currentView, navigate, useNavigation } from '../navigation/navigation.ts';
import { type Preferences, usePreferences } from '../navigation/preferences.ts';
import { Segmented } from '../ui/controls.tsx';

const scales = [
  { value: 'year', label: 'Years' },
  { value: 'month', label: 'Months' },
  { value: 'day', label: 'Days' },
] as const;

/** The years of the list on show, without the dates that a year's cover has narrowed it to. */
export function showYears(): void {
  const view = currentView();
  const { from, to, ofAnyYear, ...filter } = view.kind === 'listing' ? view.filter : {};
  if (view.kind !== 'years') navigate({ kind: 'years', filter });
}

function showPhotos(grouping: Preferences['grouping']): void {
  usePreferences.setState(({ sort }) => ({
    grouping,
    sort: sort.by === 'date' ? sort : { by: 'date', descending: true },
  }));
  const { kind, filter } = currentView();
  if (kind === 'years') navigate({ kind: 'listing', filter });
}

export function TimeScale() {
  const showsYears = useNavigation(({ current }) => current.view.kind === 'years');
  const grouping = usePreferences((preferences) => preferences.grouping);
  return (
    <Segmented<Preferences['grouping'] | 'year'>
      label="Group by"
      options={scales}
      value={showsYears ? 'year' : grouping}
      onChange={(scale) => (scale === 'year' ? showYears() : showPhotos(scale))}
    />
  );
}
