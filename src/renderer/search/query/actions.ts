import type { Region, Source } from '../../../shared/contract/query.ts';
import type { Search } from '../../../shared/contract/searches.ts';
import type { Example } from '../../../shared/contract/similar.ts';
import { MAX_EXAMPLES, MAX_JUDGEMENTS } from '../../../shared/limits.ts';
import { currentView, navigate, type SearchView, useNavigation } from '../../navigation/navigation.ts';
import { showPanel, usePreferences } from '../../navigation/preferences.ts';
import { countOf, formatNumber } from '../../ui/format.ts';
import { toast } from '../../ui/toast.tsx';
import { useViewer } from '../../viewer/state.ts';
import { prepareAnswer } from '../results/answers.ts';
import { groupInfo } from '../trays/groupInfo.ts';
import { type GroupName, groupsOf, keyOf, type PictureSearchKind, withExamples } from './groups.ts';
import { changeSearch, recordStep } from './history.ts';
import { groupView, isGroupView, store, viewOf } from './state.ts';

function fits(search: Search): boolean {
  const max = search.kind === 'examples' ? MAX_EXAMPLES : MAX_JUDGEMENTS;
  const fitting = Object.values(groupsOf(search)).every((group) => group.length <= max);
  if (!fitting) toast(`A group holds up to ${formatNumber(max)} photos. Select fewer.`, { failed: true });
  return fitting;
}

export function openSearch(view: SearchView): void {
  // The engine searches while the window draws the new view.
  prepareAnswer(view);
  if (isGroupView(view)) {
    recordStep(groupView(), view, { label: 'Started a new search' });
    showPanel('search');
  } else if (usePreferences.getState().panel === 'search') {
    // The picker needs the room, and the trays belong to another search.
    showPanel(null);
  }
  navigate(view);
}

/** A new search covers the whole library, but one made from a search's results keeps its filter. */
export function newView(search: Search): SearchView {
  const from = currentView();
  return { ...viewOf(search), filter: from.kind === 'search' ? from.filter : {} };
}

export const similarTo = (like: Example[]): Search => ({ kind: 'examples', query: { like } });

/** Most answers and their thumbnails come within this. The view is then drawn once, complete, and not three times. */
const BRIEF_WAIT_MS = 100;

export async function findSimilar(like: Example[]): Promise<void> {
  const view = newView(similarTo(like));
  if (!fits(view.search)) return;
  const { key } = useNavigation.getState().current;
  await Promise.race([prepareAnswer(view), new Promise((resolve) => setTimeout(resolve, BRIEF_WAIT_MS))]);
  // A second press, or a click elsewhere, may have led on meanwhile.
  if (useNavigation.getState().current.key === key) openSearch(view);
}

export function searchFrom(source: Source, kind: PictureSearchKind, region: Region = { quadrants: {} }): void {
  if (kind === 'examples') findSimilar([{ source }]);
  else if (kind === 'pattern') openSearch(newView({ kind, query: { source, region, anywhere: true } }));
  else openSearch(newView({ kind, query: { source } }));
}

/** Tries another kind of search on the same picture. Its region is as the user last left it. */
export function switchKind(source: Source, kind: PictureSearchKind): void {
  const earlier = useNavigation
    .getState()
    .past.flatMap(({ view }) => (view.kind === 'search' ? view.search : []))
    .findLast((search) => search.kind === 'pattern' && keyOf(search.query.source) === keyOf(source));
  if (kind === 'pattern' && earlier) openSearch(newView({ ...earlier }));
  else searchFrom(source, kind);
}

/** Adds or moves examples to a group of this search, or with no group removes them. */
export function moveExamples(view: SearchView, examples: readonly Example[], group: GroupName | null): void {
  const what = examples.length === 1 ? 'an example' : countOf(examples.length, 'example');
  const search = withExamples(view.search, examples, group);
  const label = group ? `Put ${what} in ${groupInfo[group].label}` : `Removed ${what}`;
  if (fits(search)) changeSearch(view, search, { label });
}

export function addToTray(examples: readonly Example[], group: GroupName): void {
  // The viewer hides the trays.
  if (useViewer.getState().ids) toast(`Added to ${groupInfo[group].label}`);
  moveExamples(groupView(), examples, group);
  showPanel('search');
}

export function showResults(): void {
  if (!isGroupView(currentView())) navigate(groupView());
}

export function clearTrays(): void {
  const empty = viewOf(similarTo([]));
  recordStep(groupView(), empty, { label: 'Emptied the trays' });
  store(empty);
}
