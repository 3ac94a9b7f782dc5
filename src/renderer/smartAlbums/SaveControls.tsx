import { Bookmark, BookmarkCheck } from 'lucide-react';
import { commands } from '../../shared/commands.ts';
import type { Filter } from '../../shared/contract/browse.ts';
import type { SmartAlbum } from '../../shared/contract/finding.ts';
import { useCommands } from '../commands/registry.ts';
import { collectionOf, useListingTitle } from '../navigation/collections.ts';
import type { View } from '../navigation/navigation.ts';
import type { FilterChip } from '../toolbar/chips.ts';
import { narrowTo } from '../toolbar/narrow.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { MenuButton } from '../ui/Menu.tsx';
import { tripNameOf } from '../years/tripName.ts';
import { saveAsSmartAlbum, smartAlbumMenu, updateSmartAlbum } from './actions.ts';
import { useSmartAlbum } from './useSmartAlbum.ts';

/** Well within what a name may hold. */
const MAX_SUGGESTED_NAME = 80;

export function SaveSmartAlbum({ view, chips }: { view: View; chips: FilterChip[] }) {
  const { album, isChanged } = useSmartAlbum(view);
  const title = useListingTitle(view);
  const hasTitle = Object.keys(collectionOf(view)).length > 0;
  const names = [tripNameOf(view), hasTitle && title, ...chips.map(({ label }) => label), view.filter.text].filter(
    Boolean,
  );
  const saveAsNew = () => saveAsSmartAlbum(names.join(', ').slice(0, MAX_SUGGESTED_NAME));
  useCommands({
    saveSearch: {
      when: () => (album ? isChanged : names.length > 0),
      run: () => (album ? updateSmartAlbum(album, view.filter) : saveAsNew()),
    },
  });
  if (album) {
    return (
      <MenuButton
        label="Smart album"
        items={[{ label: 'Save as a new smart album…', run: saveAsNew }, 'separator', ...smartAlbumMenu(album)]}
      >
        <IconButton icon={isChanged ? Bookmark : BookmarkCheck} label="Smart album" />
      </MenuButton>
    );
  }
  if (names.length === 0) return null;
  return (
    <IconButton icon={Bookmark} label="Save as a smart album" shortcut={commands.saveSearch.key} onPress={saveAsNew} />
  );
}

export function SmartAlbumChanges({ album, filter }: { album: SmartAlbum; filter: Filter }) {
  return (
    <>
      <Button onPress={() => updateSmartAlbum(album, filter)}>Update the smart album</Button>
      <Button variant="quiet" onPress={() => narrowTo(album.filter)}>
        Revert
      </Button>
    </>
  );
}
