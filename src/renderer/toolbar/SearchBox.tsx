import { Search, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { MAX_PHRASE_LENGTH } from '../../shared/limits.ts';
import { useCommands } from '../commands/registry.ts';
import { focusGrid } from '../grid/gridInput.ts';
import {
  changeFilter,
  currentView,
  isUnfiltered,
  navigate,
  useNavigation,
  type View,
} from '../navigation/navigation.ts';
import { SearchByPhoto } from '../search/entry/SearchByPhoto.tsx';
import { describeIfMeant, hasDescription } from '../search/query/describing.ts';
import { IconButton } from '../ui/Button.tsx';
import { toastError } from '../ui/toast.tsx';
import { closeViewer } from '../viewer/state.ts';
import styles from './Toolbar.module.css';

const TYPING_PAUSE_MS = 120;

function searchFor(typed: string): void {
  const text = typed.trim() || undefined;
  if (text === currentView().filter.text) return;
  if (isUnfiltered(currentView())) navigate({ kind: 'listing', filter: { text } });
  else changeFilter({ text });
}

function placeholderOf(view: View): string {
  if (hasDescription(view)) return 'Describe something else';
  return view.kind === 'search' ? 'Narrow these results' : 'Search names, tags, cameras, words…';
}

export function SearchBox({ view }: { view: View }) {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  const [typed, setTyped] = useState(view.filter.text ?? '');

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
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => searchFor(text), pause);
  }

  function submit() {
    clearTimeout(timer.current);
    searchFor(typed);
    describeIfMeant(typed.trim()).catch(toastError);
  }

  return (
    <search className={styles.search}>
      <Search size={14} />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder={placeholderOf(view)}
        spellCheck={false}
        maxLength={MAX_PHRASE_LENGTH}
        value={typed}
        onChange={(event) => type(event.target.value, TYPING_PAUSE_MS)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || !['Enter', 'ArrowDown', 'Escape'].includes(event.key)) return;
          event.preventDefault();
          focusGrid();
          if (event.key === 'Enter') submit();
          else type(event.key === 'Escape' ? '' : typed, 0);
        }}
      />
      {typed && <IconButton icon={X} label="Clear the search" small excludeFromTabOrder onPress={() => type('', 0)} />}
      <SearchByPhoto />
    </search>
  );
}
