import { Merge, Split, X } from 'lucide-react';
import { type KeyboardEvent, useEffect, useMemo, useRef } from 'react';
import { flatten } from '../../shared/trees.ts';
import { acceleratorOf, keyLabel } from '../commands/keys.ts';
import { runCommand } from '../commands/registry.ts';
import { useCall } from '../engine/queries.ts';
import { CoverRail } from '../grid/CoverRail.tsx';
import { Grid } from '../grid/Grid.tsx';
import { focusGrid } from '../grid/gridInput.ts';
import { rewind } from '../navigation/navigation.ts';
import { selectedIds, useSelection } from '../navigation/selection.ts';
import { tagChoice } from '../organise/completion.ts';
import { NameField } from '../organise/NameField.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { useSingleClick } from '../ui/useSingleClick.ts';
import { isPartOf, mergeWithAnother, split, takeOutStrays } from './actions.tsx';
import { type KeyedPile, REST } from './arrangement.ts';
import { KEYS } from './keys.ts';
import styles from './Piles.module.css';
import { showPile } from './state.ts';
import { useSuggestedName } from './usePiles.ts';

const REST_NAME = 'In no pile';

function Caption({ pile }: { pile: KeyedPile }) {
  const suggested = useSuggestedName(pile).data?.[0]?.name;
  return pile.key === REST ? REST_NAME : suggested;
}

interface Props {
  piles: KeyedPile[];
  position: number;
  aspects: Map<number, number>;
  isSaving: boolean;
  onName(pile: KeyedPile, tags: string | string[]): void;
}

/** One pile at a time: take out its strays, name it, next. */
export function Sorter({ piles, position, aspects, isSaving, onName }: Props) {
  const pile = piles[position];
  const isPile = pile.key !== REST;
  const others = piles.filter(({ key }) => key !== pile.key && key !== REST);
  const rail = useRef<HTMLDivElement>(null);
  const bar = useRef<HTMLDivElement>(null);
  const singleClick = useSingleClick();
  const selected = useSelection((selection) => selection.ids.size);
  const tags = flatten(useCall('tags.list', {}).data ?? []);
  const suggestion = useSuggestedName(pile);
  const suggested = isPile ? suggestion.data?.[0]?.name : undefined;
  // The least typical come first, where the strays are seen without scrolling.
  const ids = useMemo(() => (isPile ? pile.ids.toReversed() : pile.ids), [isPile, pile.ids]);
  const shapes = useMemo(() => ids.map((id) => aspects.get(id) ?? 1000), [ids, aspects]);

  const field = () => bar.current?.querySelector('input');
  const focusName = () => (field() ?? { focus: focusGrid }).focus();
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each pile
  useEffect(() => {
    rewind();
    if (document.activeElement === document.body) focusName();
  }, [pile.key]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: on arrival, unless the user is typing a filter
  useEffect(() => void (document.activeElement?.matches('input') || focusName()), []);

  const step = (by: number) => () => showPile(piles[Math.max(0, Math.min(piles.length - 1, position + by))].key);
  const takeOut = () => isPile && takeOutStrays(pile, selectedIds());
  const canSplit = isPartOf(pile, selected) || (isPile && ids.length > 1);
  const splitIt = () => canSplit && split(pile, useSelection.getState().ids);
  const mergeIt = () => isPile && others.length > 0 && mergeWithAnother(pile, others);
  const accept = () => {
    if (suggested && !field()?.value) onName(pile, suggested);
    focusName();
  };

  function keysAt(target: EventTarget): Record<string, () => unknown> {
    const anywhere = { [KEYS.previous]: step(-1), [KEYS.next]: step(1) };
    if (target instanceof HTMLInputElement) {
      // An empty field has no text to undo and no suggestions to walk through.
      const whileEmpty = {
        Down: focusGrid,
        [KEYS.accept]: accept,
        'CmdOrCtrl+Z': () => runCommand('undo'),
        'CmdOrCtrl+Shift+Z': () => runCommand('redo'),
      };
      return { ...anywhere, Escape: focusGrid, ...(target.value === '' && whileEmpty) };
    }
    return {
      ...anywhere,
      ...(target === rail.current && {
        Up: step(-1),
        Down: step(1),
        Home: step(-Infinity),
        End: step(Infinity),
        Right: focusGrid,
      }),
      [KEYS.accept]: accept,
      [KEYS.takeOut]: takeOut,
      [KEYS.name]: focusName,
      [KEYS.split]: splitIt,
      [KEYS.merge]: mergeIt,
    };
  }

  function onKeyDown(event: KeyboardEvent) {
    // React Aria repeats the field's keys on its list of suggestions.
    if (event.target !== document.activeElement) return;
    const run = keysAt(event.target)[acceleratorOf(event)];
    if (!run || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || event.key.startsWith('Arrow')) run();
  }

  return (
    <div className={styles.sorter} onKeyDownCapture={onKeyDown}>
      <CoverRail
        ref={rail}
        label="Piles"
        groups={piles}
        index={position}
        caption={(index) => <Caption pile={piles[index]} />}
        onChoose={(index) => showPile(piles[index].key)}
      />
      <section className={styles.pile} aria-label="This pile" aria-busy={isSaving || suggestion.isLoading}>
        <div ref={bar} className={styles.bar}>
          {isPile ? (
            <div className={styles.name}>
              <NameField
                label="Name this pile"
                suggested={suggested ?? null}
                choices={tags.map(tagChoice)}
                creates="New tag"
                isList
                onPick={(_, names) => onName(pile, names)}
              />
            </div>
          ) : (
            <h2>{REST_NAME}</h2>
          )}
          {suggested && (
            <Button
              variant="primary"
              className={styles.accept}
              preventFocusOnPress
              onPress={singleClick(() => onName(pile, suggested))}
            >
              <span>Tag as {suggested}</span>
            </Button>
          )}
          <div className={styles.tools}>
            {isPile && (
              <Button
                variant="quiet"
                icon={X}
                isDisabled={selected === 0}
                preventFocusOnPress
                onPress={singleClick(takeOut)}
              >
                <span>Take out</span>
              </Button>
            )}
            <Button
              variant="quiet"
              icon={Split}
              isDisabled={!canSplit}
              preventFocusOnPress
              onPress={singleClick(splitIt)}
            >
              <span>{isPile ? (isPartOf(pile, selected) ? 'Split off' : 'Split') : 'Make a pile'}</span>
            </Button>
            {isPile && (
              <Button variant="quiet" icon={Merge} isDisabled={others.length === 0} onPress={mergeIt}>
                <span>Merge…</span>
              </Button>
            )}
          </div>
        </div>
        <Grid
          label="Photos"
          ids={ids}
          aspects={shapes}
          actions={
            isPile
              ? (id) => (
                  <IconButton
                    icon={X}
                    label="Take out of the pile"
                    shortcut={KEYS.takeOut}
                    onPhoto
                    small
                    preventFocusOnPress
                    onPress={singleClick(() => takeOutStrays(pile, [id]))}
                  />
                )
              : undefined
          }
        />
        <Hints isPile={isPile} />
      </section>
    </div>
  );
}

const HINTS = {
  pile: [
    ['Down', 'to the photos'],
    [KEYS.takeOut, 'take out'],
    [KEYS.name, 'name'],
    [KEYS.split, 'split'],
    [KEYS.merge, 'merge'],
    [KEYS.next, 'skip'],
  ],
  rest: [
    ['T', 'tag the selection'],
    [KEYS.split, 'make it a pile'],
  ],
};

function Hints({ isPile }: { isPile: boolean }) {
  return (
    <p className={styles.hints}>
      <span>{isPile ? 'Least typical first' : 'Strays, and photos with few like them'}</span>
      {HINTS[isPile ? 'pile' : 'rest'].map(([key, text]) => (
        <span key={key}>
          <kbd>{keyLabel(key)}</kbd> {text}
        </span>
      ))}
    </p>
  );
}
