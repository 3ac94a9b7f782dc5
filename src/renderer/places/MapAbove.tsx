import { useCommands } from '../commands/registry.ts';
import { isUnfiltered, type View } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { onDemand } from '../ui/onDemand.tsx';
import { useViewer } from '../viewer/state.ts';

const FilterMap = onDemand('FilterMap', () => import('./FilterMap.tsx'));

export const takesMap = (view: View): boolean => !isUnfiltered(view) && view.kind !== 'places';

/** The map that narrows a list or a search, if the user has opened it. */
export function MapAbove({ view }: { view: View }) {
  const showsMap = usePreferences((preferences) => preferences.showsMap);
  useCommands({
    toggleMap: {
      run: () => usePreferences.setState({ showsMap: !showsMap }),
      when: () => takesMap(view) && useViewer.getState().ids === null,
    },
  });
  return showsMap && takesMap(view) && <FilterMap filter={view.filter} />;
}
