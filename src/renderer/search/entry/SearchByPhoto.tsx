import { ScanSearch } from 'lucide-react';
import { commands } from '../../../shared/commands.ts';
import type { Source } from '../../../shared/contract/query.ts';
import { openCanvas, openColours } from '../../canvas/views.ts';
import { useView, type View } from '../../navigation/navigation.ts';
import { showPanel } from '../../navigation/preferences.ts';
import { selectedIds, useSelection } from '../../navigation/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { MenuButton, type MenuItems } from '../../ui/Menu.tsx';
import { shownSource } from '../../video/matchedFrames.tsx';
import { findSimilar, searchFrom } from '../query/actions.ts';
import { photoExample, soleSource } from '../query/groups.ts';
import { chooseFiles, searchWithFiles } from '../query/outside.ts';
import styles from './entry.module.css';
import { askForPhoto, type PhotoSearchKind } from './PhotoPrompt.tsx';

/** The one photo that is selected, or with no selection, the one that the search in view started from. */
function photoAtHand(view: View): Source | undefined {
  const ids = selectedIds();
  if (ids.length > 0) return ids.length === 1 ? shownSource(ids[0]) : undefined;
  return view.kind === 'search' ? soleSource(view.search) : undefined;
}

/** The way in to every search by showing. One that needs a photo asks for it, so no item is ever disabled. */
export function SearchByPhoto() {
  const view = useView();
  const hasSelection = useSelection(({ ids }) => ids.size > 0);
  const start = (kind: PhotoSearchKind) => () => {
    const source = photoAtHand(view);
    if (source) searchFrom(source, kind);
    else askForPhoto(kind);
  };
  const items: MenuItems = [
    {
      label: 'Similar photos',
      key: commands.findSimilar.key,
      run: hasSelection ? () => findSimilar(selectedIds().map(photoExample)) : start('examples'),
    },
    { label: 'A region of a photo', key: commands.searchRegion.key, run: start('pattern') },
    { label: 'Several examples', key: commands.toggleSearchPanel.key, run: () => showPanel('search') },
    'separator',
    { label: 'Paint or compose on a canvas', run: openCanvas },
    { label: 'Colours', run: openColours },
    'separator',
    { label: 'A picture file…', run: () => chooseFiles(searchWithFiles) },
    { label: 'Find the original of a crop', key: commands.findContaining.key, run: start('subimage') },
  ];
  return (
    <MenuButton label="Search by photo" items={items}>
      <Button variant="quiet" icon={ScanSearch} className={styles.entry} aria-label="Search by photo">
        <span>Search by photo</span>
      </Button>
    </MenuButton>
  );
}
