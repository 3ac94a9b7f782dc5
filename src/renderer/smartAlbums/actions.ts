import type { Filter } from '../../shared/contract/browse.ts';
import type { SmartAlbum } from '../../shared/contract/finding.ts';
import { freeSearchName, nameProblem } from '../../shared/searchNames.ts';
import { edit } from '../engine/edits.ts';
import { callOptions, queryClient } from '../engine/queries.ts';
import { smartAlbumIdOf } from '../navigation/collections.ts';
import { currentView, navigate, replaceView, rewind } from '../navigation/navigation.ts';
import { keyOf } from '../search/query/groups.ts';
import type { MenuItems } from '../ui/Menu.tsx';
import { askName } from '../ui/questions.tsx';

/** As last loaded, so that a dialog opens before the next key. The engine has the last word on a name. */
const smartAlbums = () => queryClient.getQueryData<SmartAlbum[]>(callOptions('smartAlbums.list', {}).queryKey) ?? [];

/** Its filters are all chips, and its name is the title. */
export function openSmartAlbum({ id, filter }: Pick<SmartAlbum, 'id'> & { filter: Filter }): void {
  const [now, view] = [currentView(), { kind: 'listing', filter, smartAlbumId: id } as const];
  if (smartAlbumIdOf(now) === id && keyOf(now.filter) === keyOf(filter)) rewind();
  else navigate(view);
}

export async function saveAsSmartAlbum(initial: string): Promise<void> {
  const view = currentView();
  const others = smartAlbums();
  const name = await askName({
    title: 'Save as a smart album',
    action: 'Save',
    initial: freeSearchName(initial, others),
    hint: () => 'It appears in the sidebar, and always holds the photos that pass these filters.',
    problem: (typed) => nameProblem(typed, others, 'smart album'),
  });
  const saved = name && (await edit('smartAlbums.save', { name, filter: view.filter }));
  if (saved && currentView() === view && view.kind === 'listing')
    replaceView({ kind: 'listing', filter: view.filter, smartAlbumId: saved.id });
}

export const updateSmartAlbum = ({ id, name }: SmartAlbum, filter: Filter) =>
  edit('smartAlbums.save', { id, name, filter });

async function rename(album: SmartAlbum): Promise<void> {
  const others = smartAlbums().filter(({ id }) => id !== album.id);
  const problem = (typed: string) => nameProblem(typed, others, 'smart album');
  const name = await askName({ title: 'Rename smart album', action: 'Rename', initial: album.name, problem });
  if (name && name !== album.name) await edit('smartAlbums.save', { ...album, name });
}

export const smartAlbumMenu = (album: SmartAlbum): MenuItems => [
  { label: 'Rename…', run: () => rename(album) },
  { label: 'Delete smart album', run: () => edit('smartAlbums.delete', { id: album.id }) },
];
