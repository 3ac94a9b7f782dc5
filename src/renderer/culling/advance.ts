import { usePreferences } from '../navigation/preferences.ts';
import { useSelection } from '../navigation/selection.ts';

/**
 * Moves on from a photo that is being marked on its own, if the user wants that. It does not wait for the engine, so
 * that a quick second key marks the next photo. Gives the way back, for when the mark is undone.
 */
export function advanceAfter(mark: 'flag' | 'other', ids: readonly number[]): (() => void) | undefined {
  const { advances } = usePreferences.getState();
  const { list, focus } = useSelection.getState();
  const isWanted = advances === 'always' || (advances === 'after-flags' && mark === 'flag');
  if (!isWanted || !list || ids.length !== 1 || ids[0] !== focus) return undefined;
  const index = list.ids.indexOf(focus) + 1;
  if (index < list.ids.length) {
    list.select([list.ids[index]]);
    list.reveal(index);
  }
  return () => list.returnTo(focus);
}
