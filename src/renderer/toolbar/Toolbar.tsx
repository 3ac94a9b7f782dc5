import { ChevronLeft, ChevronRight, Images, Info, Map as MapIcon, PanelLeft } from 'lucide-react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { isUnfiltered, useNavigation } from '../navigation/navigation.ts';
import { ROW_HEIGHTS, usePreferences } from '../navigation/preferences.ts';
import { takesMap } from '../places/MapAbove.tsx';
import { PhotoPrompt } from '../search/entry/PhotoPrompt.tsx';
import { SaveSmartAlbum } from '../smartAlbums/SaveControls.tsx';
import { useFollowSmartAlbum } from '../smartAlbums/useSmartAlbum.ts';
import { Slider } from '../ui/controls.tsx';
import { useChips } from './chips.ts';
import { FilterChips } from './FilterChips.tsx';
import { Filters } from './filters/Filters.tsx';
import { SearchBox } from './SearchBox.tsx';
import styles from './Toolbar.module.css';

export function Toolbar() {
  const { past, current, future } = useNavigation();
  const { rowHeight, panel, showsMap } = usePreferences();
  const { view } = current;
  const chips = useChips(view);
  useFollowSmartAlbum(view);
  return (
    <>
      <div className={styles.toolbar}>
        <CommandButton command="toggleSidebar" icon={PanelLeft} />
        <CommandButton command="back" icon={ChevronLeft} isDisabled={past.length === 0} />
        <CommandButton command="forward" icon={ChevronRight} isDisabled={future.length === 0} />
        <div className={styles.middle}>
          <SearchBox view={view} lastChip={chips.at(-1)} />
          {!isUnfiltered(view) && <Filters filter={view.filter} />}
          {!isUnfiltered(view) && view.kind !== 'search' && <SaveSmartAlbum view={view} chips={chips} />}
        </div>
        {(view.kind === 'listing' || view.kind === 'search' || view.kind === 'piles') && (
          <Slider
            label="Photo size"
            className={styles.size}
            minValue={ROW_HEIGHTS.min}
            maxValue={ROW_HEIGHTS.max}
            step={ROW_HEIGHTS.step}
            value={rowHeight}
            onChange={(value) => usePreferences.setState({ rowHeight: value })}
          />
        )}
        {takesMap(view) && <CommandButton command="toggleMap" icon={MapIcon} isOn={showsMap} />}
        <CommandButton command="toggleSearchPanel" icon={Images} isOn={panel === 'search'} />
        <CommandButton command="toggleDetails" icon={Info} isOn={panel === 'details'} />
      </div>
      <FilterChips view={view} chips={chips} />
      <PhotoPrompt />
    </>
  );
}
