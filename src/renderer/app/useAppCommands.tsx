import { runCommand, useCommands } from '../commands/registry.ts';
import { redo, undo } from '../engine/edits.ts';
import { chooseAndAddFolder } from '../folders/actions.tsx';
import { startImport } from '../ingest/startImport.tsx';
import { goTo } from '../navigation/collections.ts';
import { goBack, goForward, useNavigation } from '../navigation/navigation.ts';
import { type Panel, ROW_HEIGHTS, showPanel, toggleSidebar, usePreferences } from '../navigation/preferences.ts';
import { switchFocus } from '../sidebar/keyboard.ts';
import { showYears } from '../timeline/TimeScale.tsx';
import { openDialog } from '../ui/Dialog.tsx';
import { oneAtATime } from '../ui/oneAtATime.ts';
import { startSlideshow, useViewer, viewFullScreen } from '../viewer/state.ts';

const showSettings = oneAtATime(async () => {
  const { Settings } = await import('../settings/Settings.tsx');
  await openDialog((close) => <Settings onClose={() => close()} />);
});

const showShortcuts = oneAtATime(async () => {
  const { ShortcutSheet } = await import('../commands/ShortcutSheet.tsx');
  await openDialog((close) => <ShortcutSheet onClose={() => close()} />);
});

const showAbout = oneAtATime(async () => {
  const { About } = await import('../about/About.tsx');
  await openDialog((close) => <About onClose={() => close()} />);
});

function resizePhotos(steps: number): void {
  const { min, max, step } = ROW_HEIGHTS;
  usePreferences.setState(({ rowHeight }) => ({
    rowHeight: Math.min(max, Math.max(min, rowHeight + steps * step)),
  }));
}

/** The visit in which the viewer last opened on a photo of the grid. */
let viewedIn: number | undefined;
useViewer.subscribe((now, before) => {
  if (now.ids && !before.ids) viewedIn = now.own ? undefined : useNavigation.getState().current.key;
});

/** With no view ahead, it opens the viewer that Back has closed. */
function forward(): void {
  const { current, future } = useNavigation.getState();
  if (future.length > 0) goForward();
  else if (viewedIn === current.key) runCommand('openPhoto');
}

const togglePanel = (panel: Panel) => showPanel(usePreferences.getState().panel === panel ? null : panel);

export function useAppCommands(): void {
  useCommands({
    addFolder: { run: () => chooseAndAddFolder() },
    importPhotos: { run: startImport },
    settings: { run: showSettings },
    shortcuts: { run: showShortcuts },
    about: { run: showAbout },
    undo: { run: undo },
    redo: { run: redo },
    years: { run: showYears },
    toSort: { run: () => goTo('piles') },
    back: { run: goBack },
    forward: { run: forward },
    switchFocus: { run: switchFocus },
    zoomIn: { run: () => resizePhotos(1) },
    zoomOut: { run: () => resizePhotos(-1) },
    toggleSidebar: { run: toggleSidebar },
    toggleDetails: { run: () => togglePanel('details') },
    toggleSearchPanel: { run: () => togglePanel('search') },
    fullScreen: { run: viewFullScreen },
    slideshow: { run: startSlideshow },
  });
}
