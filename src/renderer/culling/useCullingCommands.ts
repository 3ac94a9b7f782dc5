import { MAX_COMPARED } from '../../shared/limits.ts';
import { anyPhotos, type Handlers, useCommands } from '../commands/registry.ts';
import { edit } from '../engine/edits.ts';
import { currentView, navigate } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { toast } from '../ui/toast.tsx';
import { useViewer } from '../viewer/state.ts';
import { type LabelColour, labelCommands } from './labels.ts';
import { pickFromStacks, reject, rejectStacks, setFlag, toggleLabel } from './marking.ts';
import { toggleHidden, trashRejected } from './rejected.tsx';
import { stack, toggleStacks, unstack } from './stacking.ts';
import { foldedBehind, stackOf } from './stacks.ts';

const isListing = () => currentView().kind === 'listing';
const inStacks = (ids: number[]) => ids.some((id) => stackOf(id));

/** These views have their own uses for the keys, except in the viewer. */
const canFlag = (ids: number[]) =>
  anyPhotos(ids) &&
  (useViewer.getState().ids !== null || !['duplicates', 'piles', 'people'].includes(currentView().kind));

/** Two to four photos, or the frames of one stack, starting on the frame that was selected. */
function compare(selected: number[]): void {
  const ids = selected.length === 1 ? (stackOf(selected[0])?.ids ?? selected) : selected;
  const [focus] = selected;
  const selection = { ids: new Set([focus]), focus, pivot: focus };
  if (ids.length < 2 || selected.length > MAX_COMPARED) toast('Select two to four photos, or one stack, to compare');
  else navigate({ kind: 'compare', filter: {}, ids }, { selection });
}

export function useCullingCommands(): void {
  const labels: Handlers = Object.fromEntries(
    Object.entries(labelCommands).map(([colour, command]) => [
      command,
      { when: anyPhotos, run: (ids: number[]) => toggleLabel(ids, colour as LabelColour) },
    ]),
  );
  useCommands({
    pick: { when: canFlag, run: (ids) => setFlag(ids, 'picked') },
    reject: { when: canFlag, run: reject },
    unflag: { when: canFlag, run: (ids) => setFlag(ids, 'none') },
    ...labels,
    noLabel: { when: anyPhotos, run: (ids) => toggleLabel(ids, null) },
    compare: { when: (ids) => anyPhotos(ids) && currentView().kind !== 'compare', run: compare },
    toggleStack: { when: inStacks, run: toggleStacks },
    pickOnly: { when: (ids) => anyPhotos(ids) && ids.every((id) => stackOf(id)), run: pickFromStacks },
    rejectStack: { when: (ids) => ids.some((id) => foldedBehind(id).length > 0), run: rejectStacks },
    useAsStackCover: {
      when: (ids) => ids.length === 1 && inStacks(ids),
      run: ([id]) => edit('stacks.setCover', { id }),
    },
    stack: { when: (ids) => ids.length > 1, run: stack },
    unstack: { when: inStacks, run: unstack },
    foldStacks: { run: () => usePreferences.setState(({ foldsStacks }) => ({ foldsStacks: !foldsStacks })) },
    hideRejected: { when: isListing, run: toggleHidden },
    trashRejected: { when: isListing, run: () => trashRejected(currentView().filter) },
  });
}
