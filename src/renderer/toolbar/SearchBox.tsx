import { Search, X } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Completion } from '../../shared/contract/finding.ts';
import { MAX_PHRASE_LENGTH } from '../../shared/limits.ts';
import { useCommands } from '../commands/registry.ts';
import { engine } from '../engine/client.ts';
import { focusGrid } from '../grid/gridInput.ts';
import { currentView, useNavigation, type View } from '../navigation/navigation.ts';
import { SearchByPhoto } from '../search/entry/SearchByPhoto.tsx';
import { describeIfMeant, hasDescription } from '../search/query/describing.ts';
import { keyOf } from '../search/query/groups.ts';
import { IconButton } from '../ui/Button.tsx';
import { toastError } from '../ui/toast.tsx';
import { useSize } from '../ui/useSize.ts';
import { closeViewer } from '../viewer/state.ts';
import { COMPLETIONS_ID, Completions, completionId, useCompletions } from './Completions.tsx';
import type { FilterChip } from './chips.ts';
import { baseFilter, narrowBy, narrowTo } from './narrow.ts';
import styles from './Toolbar.module.css';

const TYPING_PAUSE_MS = 120;
const NONE = -1;
/** A little over the mean in any system's font. */
const PIXELS_A_LETTER = 7;

function searchFor(typed: string): void {
  const text = typed.trim() || undefined;
  if (text !== currentView().filter.text) narrowBy({ text });
}

/** What the text names becomes chips, and the rest may be a description. */
async function submit(typed: string): Promise<void> {
  searchFor(typed);
  const view = currentView();
  if (!view.filter.text) return;
  const filter = await engine.call('filters.interpret', { filter: view.filter });
  if (currentView() !== view) return;
  if (keyOf(filter) !== keyOf(view.filter)) narrowTo(filter);
  await describeIfMeant(filter.text ?? '');
}

/** The full one, and one for a narrow box. */
function placeholdersOf(view: View): [string, string] {
  if (hasDescription(view)) return ['Describe something else', 'Describe'];
  return view.kind === 'search'
    ? ['Narrow these results', 'Narrow']
    : ['Search people, places, dates, words…', 'Search'];
}

export function SearchBox({ view, lastChip }: { view: View; lastChip?: FilterChip }) {
  const input = useRef<HTMLInputElement>(null);
  const { width } = useSize(input);
  const [placeholder, shortPlaceholder] = placeholdersOf(view);
  const timer = useRef<number>(undefined);
  const [typed, setTyped] = useState(view.filter.text ?? '');
  const [isCompleting, setCompleting] = useState(false);
  const completions = useCompletions(baseFilter(view), isCompleting ? typed.trim() : '');
  // By its filter, so that it stays chosen when the list for the last key arrives.
  const [chosen, setChosen] = useState<string>();
  const active = completions.findIndex(({ filter }) => keyOf(filter) === chosen);

  useEffect(
    () =>
      useNavigation.subscribe(({ current }) => {
        clearTimeout(timer.current);
        const text = current.view.filter.text ?? '';
        setTyped((now) => (now.trim() === text ? now : text));
      }),
    [],
  );

  useCommands({
    search: {
      run() {
        flushSync(closeViewer);

        input.current?.select();
      },
    },
  });

  function type(text: string, pause: number) {
    setTyped(text);
    setChosen(undefined);
    setCompleting(pause > 0);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => searchFor(text), pause);
  }

  function pick({ filter }: Completion) {
    setCompleting(false);
    narrowTo(filter);
    if (filter.text) setTyped(`${filter.text} `);
  }

  function choose(index: number) {
    setChosen(completions[index] && keyOf(completions[index].filter));
  }

  function leave(key: string) {
    setCompleting(false);
    focusGrid();
    clearTimeout(timer.current);
    if (key === 'Enter') submit(typed).catch(toastError);
    else type(key === 'Escape' ? '' : typed, 0);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    if (event.nativeEvent.isComposing) return;
    if (key === 'ArrowDown' && active < completions.length - 1) choose(active + 1);
    else if (key === 'ArrowUp' && active !== NONE) choose(active - 1);
    else if (key === 'Enter' && active !== NONE) pick(completions[active]);
    else if (key === 'Escape' && completions.length > 0) setCompleting(false);
    else if (key === 'Enter' || key === 'ArrowDown' || key === 'Escape') leave(key);
    // A key that is held down to empty the box must stop there.
    else if (key === 'Backspace' && typed === '' && lastChip && !event.repeat)
      narrowBy({ ...lastChip.removal, text: undefined });
    else return;
    event.preventDefault();
  }

  return (
    <search className={styles.search}>
      <Search size={14} />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        aria-autocomplete="list"
        aria-controls={completions.length > 0 ? COMPLETIONS_ID : undefined}
        aria-activedescendant={active === NONE ? undefined : completionId(active)}
        placeholder={width < placeholder.length * PIXELS_A_LETTER ? shortPlaceholder : placeholder}
        autoComplete="off"
        spellCheck={false}
        maxLength={MAX_PHRASE_LENGTH}
        value={typed}
        onChange={(event) => type(event.target.value, TYPING_PAUSE_MS)}
        onKeyDown={onKeyDown}
        onBlur={() => setCompleting(false)}
      />
      {typed && <IconButton icon={X} label="Clear the search" small excludeFromTabOrder onPress={() => type('', 0)} />}
      <SearchByPhoto />
      {completions.length > 0 && <Completions completions={completions} active={active} onPick={pick} />}
    </search>
  );
}
