import { withPossibleDates } from '../../shared/dates.ts';
import { engine } from '../engine/client.ts';
import { callOptions, queryClient } from '../engine/queries.ts';
import { type ScrollAnchor, useNavigation, type View } from '../navigation/navigation.ts';
import { type Preferences, usePreferences } from '../navigation/preferences.ts';
import { type GroupView, groupView, isGroupView, useGroupQuery } from '../search/query/state.ts';

interface Remembered {
  preferences: Preferences;
  view: View;
  /** Libraries store the scroll anchor under this key. */
  place?: ScrollAnchor;
  trays?: GroupView;
}

const revive = (key: string, value: object) => (key === 'filter' ? withPossibleDates(value) : value);

export async function restoreView(): Promise<void> {
  try {
    const settings = await queryClient.fetchQuery(callOptions('settings.get', {}));
    const { preferences, view, place, trays }: Remembered = JSON.parse(settings.view, revive);
    usePreferences.setState(preferences);
    if (trays) useGroupQuery.setState({ view: trays });
    if (view.kind && view.filter) useNavigation.setState({ current: { key: 0, view, memory: { anchor: place } } });
  } catch {
    // A new library remembers nothing, and the window itself reports an engine that does not answer.
  }
}

/** Saves the view a moment after each change, and when the window closes, from now on. */
export function rememberView(): void {
  let timer: number | undefined;
  function save() {
    clearTimeout(timer);
    timer = undefined;
    const { view, memory } = useNavigation.getState().current;
    const trays = isGroupView(view) ? undefined : groupView();
    const remembered: Remembered = { preferences: usePreferences.getState(), view, place: memory.anchor, trays };
    // Not worth a message: the next change tries again.
    engine.call('settings.set', { view: JSON.stringify(remembered) }).catch(() => {});
  }
  function saveSoon() {
    clearTimeout(timer);
    timer = window.setTimeout(save, 500);
  }
  useNavigation.subscribe(saveSoon);
  usePreferences.subscribe(saveSoon);
  useGroupQuery.subscribe(saveSoon);
  window.addEventListener('scrollend', saveSoon, { capture: true });
  document.addEventListener('visibilitychange', () => timer && save());
}
