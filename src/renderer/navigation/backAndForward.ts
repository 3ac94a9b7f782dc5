// Back and Forward from outside the page: the browser's buttons and gestures, and the mouse's side buttons.
import { flushSync } from 'react-dom';
import { isInOverlay } from '../commands/listen.ts';
import { runCommand } from '../commands/registry.ts';
import { desktop } from '../engine/client.ts';
import { useShownDialogs } from '../ui/Dialog.tsx';
import { useViewer } from '../viewer/state.ts';
import { useNavigation } from './navigation.ts';

/** Browsers forget all but the last 50 entries of a tab. */
const ENTRIES_IN_REACH = 40;

/** Back closes a dialog or the viewer before it leaves a view. It renders at once, as another step may follow. */
function step(direction: 'back' | 'forward'): void {
  flushSync(() => {
    if (!isInOverlay()) runCommand(direction);
    else if (direction === 'back') useShownDialogs.getState().closers.at(-1)?.();
  });
}

/** How many times Back has something to do. */
const depth = (): number =>
  useNavigation.getState().past.length +
  Number(useViewer.getState().ids !== null) +
  useShownDialogs.getState().closers.length;

/** Keeps one entry in the browser's history for each step back. An entry holds only its number. */
function mirrorInBrowserHistory(): void {
  const entryOnShow = (): number => history.state?.entry ?? 0;
  // After a reload, the entries before this one stand for nothing.
  let first = entryOnShow();
  let [at, last, oldest] = [first, first, first];
  let headingFor: number | undefined;

  function catchUp() {
    if (headingFor !== undefined) return;
    const wanted = Math.max(oldest, first + depth());
    const keepsEntriesAhead = wanted <= last && useNavigation.getState().future.length > 0;
    if (wanted < at || (wanted > at && keepsEntriesAhead)) {
      headingFor = wanted;
      history.go(wanted - at);
      return;
    }
    while (at < wanted) {
      last = ++at;
      history.pushState({ entry: at }, '');
    }
    oldest = Math.max(oldest, last - ENTRIES_IN_REACH);
  }

  window.addEventListener('popstate', () => {
    const steps = entryOnShow() - (headingFor ?? at);
    [at, headingFor] = [entryOnShow(), undefined];
    // Back must get past the entries from before a reload, or it could never leave the page.
    if (at < first) first = oldest = at;
    for (let taken = 0; taken < Math.abs(steps); taken++) step(steps < 0 ? 'back' : 'forward');
    catchUp();
  });
  // One action may change several of these, as when a search starts from the viewer.
  for (const store of [useNavigation, useViewer, useShownDialogs]) store.subscribe(() => queueMicrotask(catchUp));
}

export function listenForBackAndForward(): void {
  window.addEventListener('mouseup', (event) => {
    if (event.button < 3) return;
    event.preventDefault();
    step(event.button === 3 ? 'back' : 'forward');
  });
  if (!desktop) mirrorInBrowserHistory();
}
