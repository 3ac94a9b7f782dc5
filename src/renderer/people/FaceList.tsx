import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { ListBox, ListBoxItem, ListBoxLoadMoreItem, type Selection } from 'react-aria-components';
import { acceleratorOf, keyLabel } from '../commands/keys.ts';
import { useNavigation, type Visit } from '../navigation/navigation.ts';
import { successorOf } from '../navigation/selection.ts';
import { Button } from '../ui/Button.tsx';
import { showContextMenu } from '../ui/contextMenu.tsx';
import { formatNumber } from '../ui/format.ts';
import type { MenuAction, MenuItems } from '../ui/Menu.tsx';
import { useSingleClick } from '../ui/useSingleClick.ts';
import { useViewer } from '../viewer/state.ts';
import styles from './People.module.css';

const PAGE = 150;

/** What was selected in each visit, so that Back returns to the same tile. */
const selections = new WeakMap<Visit['memory'], Selection>();

interface Props<Item> {
  label: string;
  items: Item[];
  /** What a screen reader calls an item. */
  nameOf(item: Item): string;
  children(item: Item): ReactNode;
  onOpen(item: Item): void;
  /** For the selection: each is a button, a key and a line of the menu. */
  actions(selected: Item[]): MenuAction[];
  /** More lines for the menu alone. */
  menu(selected: Item[]): MenuItems;
  /** Stands in the bar while nothing is selected. */
  hint: string;
}

/** Tiles of faces to select and act on, which are added to the page as it scrolls. */
export function FaceList<Item extends { id: number }>(props: Props<Item>) {
  const { label, items, nameOf, children, onOpen, actions, menu, hint } = props;
  const list = useRef<HTMLDivElement>(null);
  const [{ memory }] = useState(() => useNavigation.getState().current);
  const [selection, setSelection] = useState(() => selections.get(memory) ?? new Set<number>());
  useEffect(() => void selections.set(memory, selection), [memory, selection]);
  const selected = selection === 'all' ? items : items.filter(({ id }) => selection.has(id));
  const [limit, setLimit] = useState(() => PAGE + Math.max(0, items.indexOf(selected[0])));
  const singleClick = useSingleClick();

  // When the selected items leave, the next takes over, so that a list can be worked through by key.
  const [before, setBefore] = useState(items);
  if (before !== items) {
    setBefore(items);
    const [first] = selection === 'all' || selected.length > 0 ? [] : selection;
    const ids = new Set(items.map(({ id }) => id));
    const earlier = before.map(({ id }) => id);
    const next = typeof first === 'number' ? successorOf(first, earlier, (id) => ids.has(id)) : undefined;
    if (next !== undefined) setSelection(new Set([next]));
  }

  // React Aria would give the focus to a neighbour of the tile that has gone, and not to the one that took it in.
  const count = useRef(items.length);
  useEffect(() => {
    const haveLeft = items.length < count.current;
    count.current = items.length;
    if (!haveLeft) return;
    const frame = requestAnimationFrame(() => {
      const active = document.activeElement;
      const isAstray = active === document.body || (list.current?.contains(active) && active?.ariaSelected !== 'true');
      if (isAstray) list.current?.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
    });
    return () => cancelAnimationFrame(frame);
  }, [items.length]);

  const isViewing = useViewer(({ ids }) => ids !== null);
  useEffect(() => {
    if (!isViewing && !document.activeElement?.matches('input, [role=dialog] *')) list.current?.focus();
  }, [isViewing]);

  const itemAt = (target: EventTarget) => {
    const key = (target as Element).closest<HTMLElement>('[role=option]')?.dataset.key;
    return items.find(({ id }) => String(id) === key);
  };

  function onKeyDown(event: KeyboardEvent) {
    const key = acceleratorOf(event);
    const focused = itemAt(event.target);
    const targets = selected.length > 0 ? selected : items.filter((item) => item === focused);
    const action = targets.length > 0 ? actions(targets).find((each) => each.key === key) : undefined;
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (action.enabled !== false && !event.repeat) action.run();
  }

  function onContextMenu(event: MouseEvent) {
    const item = itemAt(event.target);
    if (!item) return;
    const targets = selected.includes(item) ? selected : [item];
    if (targets !== selected) setSelection(new Set([item.id]));
    showContextMenu(event, [...actions(targets), 'separator', ...menu(targets)]);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it listens on behalf of the list within
    <div className={styles.frame} onKeyDownCapture={onKeyDown} onContextMenu={onContextMenu}>
      <ListBox
        ref={list}
        aria-label={label}
        layout="grid"
        autoFocus={selected.length > 0}
        className={styles.list}
        selectionMode="multiple"
        selectionBehavior="replace"
        selectedKeys={selection}
        onSelectionChange={setSelection}
      >
        {items.slice(0, limit).map((item) => (
          <ListBoxItem
            key={item.id}
            id={item.id}
            textValue={nameOf(item)}
            aria-label={nameOf(item)}
            className={styles.tile}
            onAction={() => onOpen(item)}
          >
            {children(item)}
          </ListBoxItem>
        ))}
        {limit < items.length && <ListBoxLoadMoreItem onLoadMore={() => setLimit(limit + PAGE)} />}
      </ListBox>
      <div className={styles.bar}>
        <p>{selected.length > 0 ? `${formatNumber(selected.length)} selected` : hint}</p>
        {selected.length > 0 &&
          actions(selected).map(({ label, key, enabled, run }) => (
            <Button key={label} isDisabled={enabled === false} preventFocusOnPress onPress={singleClick(run)}>
              {label}
              {key && <kbd aria-hidden>{keyLabel(key)}</kbd>}
            </Button>
          ))}
      </div>
    </div>
  );
}
