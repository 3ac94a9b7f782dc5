import type { SavedSearch } from '../../../shared/contract/searches.ts';
import { freeSearchName, nameProblem } from '../../../shared/searchNames.ts';
import { edit } from '../../engine/edits.ts';
import { callOptions, queryClient, useCall } from '../../engine/queries.ts';
import { currentView, type SearchView } from '../../navigation/navigation.ts';
import type { MenuItems } from '../../ui/Menu.tsx';
import { askName } from '../../ui/questions.tsx';
import { openSearch } from './actions.ts';
import { keyOf } from './groups.ts';
import { store } from './state.ts';

const meaningOf = ({ search, filter }: Pick<SearchView, 'search' | 'filter'>) => keyOf({ search, filter });

/** As last loaded, so that a dialog opens before the next key. The engine has the last word on a name. */
const savedSearches = () => queryClient.getQueryData<SavedSearch[]>(callOptions('searches.list', {}).queryKey) ?? [];

/** The saved search that a view came from, while it exists. */
export function useSaved(view: SearchView) {
  const saved = useCall('searches.list', {}).data?.find(({ id }) => id === view.savedId);
  return { saved, isChanged: saved !== undefined && meaningOf(saved) !== meaningOf(view) };
}

export function openSaved({ id, search, filter }: SavedSearch): void {
  // A copy, because a search's undo history is keyed by the object.
  openSearch({ kind: 'search', search: { ...search }, filter, savedId: id });
}

export async function saveAsNew(view: SearchView, initial: string): Promise<void> {
  const hint = () => 'It appears in the sidebar, and picks up new photos.';
  const others = savedSearches();
  const problem = (name: string) => nameProblem(name, others);
  const name = await askName({
    title: 'Save this search',
    action: 'Save',
    initial: freeSearchName(initial, others),
    hint,
    problem,
  });
  const saved = name && (await edit('searches.save', { name, search: view.search, filter: view.filter }));
  if (saved && currentView() === view) store({ ...view, savedId: saved.id });
}

export async function updateSaved({ id, name }: SavedSearch, { search, filter }: SearchView): Promise<void> {
  await edit('searches.save', { id, name, search, filter });
}

async function rename(saved: SavedSearch): Promise<void> {
  const others = savedSearches().filter(({ id }) => id !== saved.id);
  const problem = (name: string) => nameProblem(name, others);
  const name = await askName({ title: 'Rename search', action: 'Rename', initial: saved.name, problem });
  if (name && name !== saved.name) await edit('searches.save', { ...saved, name });
}

export const savedMenu = (saved: SavedSearch): MenuItems => [
  { label: 'Rename…', run: () => rename(saved) },
  { label: 'Delete search', run: () => edit('searches.delete', { id: saved.id }) },
];
