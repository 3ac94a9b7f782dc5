// The search field's text as a description.
import { MAX_PHRASE_LENGTH } from '../../../shared/limits.ts';
import { engine } from '../../engine/client.ts';
import { callOptions, queryClient } from '../../engine/queries.ts';
import { focusGrid } from '../../grid/gridInput.ts';
import { changeFilter, currentView, type View } from '../../navigation/navigation.ts';
import { openSearch, similarTo } from './actions.ts';
import { allExamples, groupsOf } from './groups.ts';
import { changeQuery } from './history.ts';
import { isGroupView, viewOf } from './state.ts';

export const isPhrase = (text: string) => text.length > 0 && text.length <= MAX_PHRASE_LENGTH;

export const hasDescription = (view: View): boolean =>
  isGroupView(view) && groupsOf(view.search).like.some((example) => 'phrase' in example);

/** Whether a description would be one example among others, and not a search of its own. */
export const joinsExamples = (view: View): boolean =>
  isGroupView(view) && allExamples(view.search).length > Number(hasDescription(view));

/** The text leaves the filter, whose other parts stay. */
export function describedBy(phrase: string) {
  const { text: _, ...filter } = currentView().filter;
  return { ...viewOf(similarTo([{ phrase }])), filter };
}

/** A description takes the place of any before it. Other examples stay. */
export function describe(phrase: string): void {
  // A grid that appears does not take the focus from someone who is typing.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (isGroupView(currentView())) changeFilter({ text: undefined });
  const view = currentView();
  if (!isGroupView(view) || !joinsExamples(view)) {
    openSearch(describedBy(phrase));
    return;
  }
  const pictures = groupsOf(view.search).like.filter((example) => 'source' in example);
  const without = (group: 'unlike' | 'neutral') =>
    groupsOf(view.search)[group].filter((example) => !('phrase' in example && example.phrase === phrase));
  const groups = { like: [...pictures, { phrase }], unlike: without('unlike'), neutral: without('neutral') };
  changeQuery(view, groups, { label: `Described it as “${phrase}”` });
  focusGrid();
}

/** Enter takes the text as a description where one is in use already, or where no name or tag has these words. */
export async function describeIfMeant(text: string): Promise<void> {
  const view = currentView();
  if (!isPhrase(text) || (view.kind !== 'listing' && !hasDescription(view))) return;
  const models = await queryClient.ensureQueryData(callOptions('models.list', {}));
  if (!models.some(({ model, state }) => model === 'words' && state === 'installed')) return;
  const isNamed =
    view.kind === 'listing' && (await engine.call('photos.layout', { filter: view.filter })).ids.length > 0;
  if (!isNamed && currentView() === view) describe(text);
}
