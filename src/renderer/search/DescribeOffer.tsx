import { TextSearch } from 'lucide-react';
import { currentView } from '../navigation/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/EmptyState.tsx';
import { askPhrase, LONGEST_PHRASE } from './models/askPhrase.tsx';
import { useModel } from './models/ModelOffer.tsx';
import { openSearch, similarTo } from './query/actions.ts';

/** Above the photos whose names and tags match the search box: takes the same words as a description. */
export function DescribeOffer({ text }: { text: string }) {
  const state = useModel('words')?.state;
  const typed = text.trim();
  if (!state || state === 'unsupported' || !typed || typed.length > LONGEST_PHRASE) return null;

  async function search() {
    const phrase =
      state === 'installed'
        ? typed
        : await askPhrase({ title: 'Search by description', action: 'Search', initial: typed });
    const { text: _, ...filter } = currentView().filter;
    if (phrase) openSearch({ kind: 'search', search: similarTo([{ phrase }]), filter });
  }
  return (
    <Notice
      icon={TextSearch}
      actions={<Button onPress={search}>Search by description{state !== 'installed' && '…'}</Button>}
    >
      Tessera can also look for “{typed}” in the pictures themselves.
    </Notice>
  );
}
