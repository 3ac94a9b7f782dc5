import {
  CalendarDays,
  Copy,
  HardDriveDownload,
  Heart,
  ImageOff,
  Keyboard,
  Layers,
  LayoutGrid,
  MapPin,
  Settings,
  TriangleAlert,
  Users,
} from 'lucide-react';
import { memo } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { edit } from '../engine/edits.ts';
import { useStatus } from '../engine/queries.ts';
import { LastImportRow } from '../ingest/LastImportRow.tsx';
import { goTo, isAt } from '../navigation/collections.ts';
import { useView } from '../navigation/navigation.ts';
import { useUntaggedCount } from '../piles/useUntaggedCount.ts';
import { preparePlaces } from '../places/Places.tsx';
import { SavedSearches } from '../search/SavedSearches.tsx';
import { SmartAlbums } from '../smartAlbums/SmartAlbums.tsx';
import { Logo } from '../ui/Logo.tsx';
import { ToastRoom } from '../ui/toast.tsx';
import { useViewer } from '../viewer/state.ts';
import { Activity } from './Activity.tsx';
import { Albums } from './Albums.tsx';
import { keepCurrentRowInSight } from './currentInSight.ts';
import { Folders } from './Folders.tsx';
import { useAreCollectionsHeld } from './held.ts';
import { rowListProps } from './keyboard.ts';
import { SidebarRow } from './rows.tsx';
import styles from './Sidebar.module.css';
import { Tags } from './Tags.tsx';

function Library() {
  const view = useView();
  const photos = useStatus((status) => status.photos);
  return (
    <ul>
      <SidebarRow
        icon={LayoutGrid}
        label="Photos"
        fullName="All photos"
        note={photos}
        current={isAt(view, 'listing')}
        onPress={() => goTo('listing')}
      />
      <SidebarRow icon={CalendarDays} label="Years" current={isAt(view, 'years')} onPress={() => goTo('years')} />
      <SidebarRow icon={Users} label="People" current={isAt(view, 'people')} onPress={() => goTo('people')} />
      <SidebarRow
        icon={MapPin}
        label="Places"
        prepare={preparePlaces}
        current={isAt(view, 'places')}
        onPress={() => goTo('places')}
      />
      <SidebarRow
        icon={Heart}
        label="Favourites"
        current={isAt(view, 'listing', { favourite: true })}
        onPress={() => goTo('listing', { favourite: true })}
        onDropPhotos={(ids) => edit('photos.favourite', { ids, favourite: true })}
      />
      <LastImportRow />
    </ul>
  );
}

/** What waits to be put in order. */
function Chores() {
  const view = useView();
  const untagged = useUntaggedCount();
  const problems = useStatus((status) => status.problems) ?? 0;
  const missing = useStatus((status) => status.missing) ?? 0;
  const trashed = useStatus((status) => status.trashed) ?? 0;
  return (
    <ul>
      <SidebarRow
        icon={Layers}
        label="To sort"
        note={untagged || undefined}
        current={isAt(view, 'piles')}
        onPress={() => goTo('piles')}
      />
      <SidebarRow
        icon={Copy}
        label="Duplicates"
        current={isAt(view, 'duplicates')}
        onPress={() => goTo('duplicates')}
      />
      {(missing + trashed > 0 || view.kind === 'missing') && (
        <SidebarRow
          icon={ImageOff}
          label="Missing"
          note={missing || undefined}
          current={isAt(view, 'missing')}
          onPress={() => goTo('missing')}
        />
      )}
      {(problems > 0 || view.kind === 'problems') && (
        <SidebarRow
          icon={TriangleAlert}
          label="Problems"
          note={problems}
          current={isAt(view, 'problems')}
          onPress={() => goTo('problems')}
        />
      )}
    </ul>
  );
}

function RoomForMessages() {
  const isCovered = useViewer(({ ids }) => ids !== null);
  return !isCovered && <ToastRoom place="sidebar" />;
}

export const Sidebar = memo(function Sidebar() {
  const isHeld = useAreCollectionsHeld();
  return (
    <nav className={styles.sidebar} aria-label="Library">
      <div className={styles.head}>
        <Logo size={20} />
        <strong>Tessera</strong>
        <CommandButton command="importPhotos" icon={HardDriveDownload} />
        <CommandButton command="shortcuts" icon={Keyboard} />
        <CommandButton command="settings" icon={Settings} />
      </div>
      <div ref={keepCurrentRowInSight} className={styles.sections} {...rowListProps}>
        <Library />
        {!isHeld && (
          <>
            <Chores />
            <Albums />
            <SmartAlbums />
            <Tags />
            <SavedSearches />
            <Folders />
          </>
        )}
      </div>
      <Activity />
      <RoomForMessages />
    </nav>
  );
});
