import { ChevronRight, Ellipsis, type LucideIcon, Plus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import type { CommandId } from '../../shared/commands.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { draggedPhotos, PHOTOS_DRAG_TYPE, useDrop } from '../grid/drag.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { showContextMenu, showMenuBelow } from '../ui/contextMenu.tsx';
import { formatNumber } from '../ui/format.ts';
import type { MenuItems } from '../ui/Menu.tsx';
import { focusView, useHasFocus } from './keyboard.ts';
import { usePassedFocus } from './rowFocus.ts';
import styles from './rows.module.css';

function remember(key: string, expanded: boolean): void {
  usePreferences.setState((now) => ({ expanded: { ...now.expanded, [key]: expanded } }));
}

/** `leadsToView` opens the row, so that the current collection is never hidden. */
export function useExpanded(
  key: string,
  atFirst: boolean,
  leadsToView = false,
): [boolean, (expanded: boolean) => void] {
  useEffect(() => {
    if (leadsToView) remember(key, true);
  }, [key, leadsToView]);
  const expanded = usePreferences((preferences) => preferences.expanded[key] ?? atFirst);
  return [expanded, (value) => remember(key, value)];
}

const foldByArrows =
  (setExpanded?: (expanded: boolean) => void) =>
  ({ key, altKey }: KeyboardEvent) => {
    if (!altKey && (key === 'ArrowRight' || key === 'ArrowLeft')) setExpanded?.(key === 'ArrowRight');
  };

/** `children` are rows, and `add` is the command that makes another. The title stays in sight, at the foot if need be. */
export function SidebarSection({ title, add, children }: { title: string; add?: CommandId; children: ReactNode }) {
  const [expanded, setExpanded] = useExpanded(title, true);
  const [hasFocus, watchFocus] = useHasFocus();
  const list = useRef<HTMLUListElement>(null);

  /** A title that waits at the foot brings its rows into sight before it folds them. */
  function press(button: Element) {
    const rowsTop = list.current?.getBoundingClientRect().top ?? 0;
    const areRowsBelow = rowsTop > button.getBoundingClientRect().bottom + 1;
    if (!areRowsBelow) flushSync(() => setExpanded(!expanded));
    list.current?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <section className={styles.section} aria-label={title}>
      <div className={styles.title} {...watchFocus}>
        <button
          type="button"
          tabIndex={hasFocus ? 0 : -1}
          aria-expanded={expanded}
          data-row
          onClick={({ currentTarget }) => press(currentTarget)}
          onKeyDown={foldByArrows(setExpanded)}
        >
          {title}
          <ChevronRight size={12} />
        </button>
        {add && <CommandButton command={add} icon={Plus} small excludeFromTabOrder={!hasFocus} />}
      </div>
      {expanded && <ul ref={list}>{children}</ul>}
    </section>
  );
}

interface RowProps {
  icon: LucideIcon;
  /** Takes the icon's place. */
  picture?: ReactNode;
  label: string;
  /** The accessible name, where the label alone would be mistaken for something else. */
  fullName?: string;
  current: boolean;
  onPress(): void;
  /** Called when the pointer or the focus arrives, as a press may follow. */
  prepare?(): void;
  /** It opens no view, so the focus stays. */
  keepsFocus?: boolean;
  /** A count, or a word such as "Offline". */
  note?: number | string;
  /** Something that waits for the user. */
  badge?: { text: string; label: string; onPress(): void };
  tooltip?: string;
  menu?: MenuItems;
  onDropPhotos?(ids: number[]): void;
  /** Makes the row draggable, as this type with this data. */
  drags?: { type: string; data: string };
  /** Lets it take other rows of that type. */
  takesRows?: { type: string; onDrop(data: string): void };
  /** Names it for `passFocusToRow`. */
  rowKey?: string;
  /** For a row of a tree. */
  depth?: number;
  branch?: { expanded: boolean; setExpanded(expanded: boolean): void };
  /** The rows below it. */
  children?: ReactNode;
}

export function SidebarRow(props: RowProps) {
  const { icon: Icon, label, current, onPress, note, tooltip, menu, onDropPhotos, depth = 0, branch, children } = props;
  const { drags, takesRows } = props;
  const drop = useDrop(
    [onDropPhotos && PHOTOS_DRAG_TYPE, takesRows?.type].flatMap((type) => type ?? []),
    (data) => {
      if (takesRows && data.types.includes(takesRows.type)) takesRows.onDrop(data.getData(takesRows.type));
      else onDropPhotos?.(draggedPhotos(data));
    },
  );
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (current) button.current?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  usePassedFocus(props.rowKey, button);
  const [hasFocus, watchFocus] = useHasFocus();
  const tabIndex = hasFocus ? 0 : -1;

  function open() {
    flushSync(onPress);
    if (!props.keepsFocus) focusView();
  }

  /** Enter and a click go on to the photos. Space only shows them. */
  function onKeyDown(event: KeyboardEvent) {
    foldByArrows(branch?.setExpanded)(event);
    if (event.key !== ' ') return;
    event.preventDefault();
    onPress();
  }

  return (
    <li>
      <div className={styles.row} data-current={current || undefined} {...drop} {...watchFocus}>
        <button
          ref={button}
          type="button"
          tabIndex={tabIndex}
          className={styles.main}
          style={{ paddingLeft: 20 + 14 * Math.min(depth, 8) }}
          title={tooltip ?? label}
          aria-label={props.fullName ?? label}
          aria-description={note === undefined ? undefined : String(note)}
          aria-current={current ? 'page' : undefined}
          aria-expanded={branch?.expanded}
          data-row
          draggable={drags !== undefined}
          onDragStart={({ dataTransfer }) => drags && dataTransfer.setData(drags.type, drags.data)}
          onPointerEnter={props.prepare}
          onFocus={props.prepare}
          onClick={open}
          onDoubleClick={() => branch?.setExpanded(!branch.expanded)}
          onKeyDown={onKeyDown}
          // Firefox clicks a button when Space is let go.
          onKeyUp={(event) => event.key === ' ' && event.preventDefault()}
          onContextMenu={menu && ((event) => showContextMenu(event, menu))}
        >
          {props.picture ? <span className={styles.picture}>{props.picture}</span> : <Icon />}
          <span className={styles.label}>{label}</span>
          <span className={styles.note} data-note={typeof note === 'number' ? formatNumber(note) : note} />
        </button>
        {branch && (
          <button
            type="button"
            tabIndex={-1}
            className={styles.twisty}
            style={{ left: 14 * Math.min(depth, 8) }}
            aria-label={`${branch.expanded ? 'Collapse' : 'Expand'} ${label}`}
            data-expanded={branch.expanded || undefined}
            onClick={() => branch.setExpanded(!branch.expanded)}
          >
            <ChevronRight size={12} />
          </button>
        )}
        {props.badge && (
          <button
            type="button"
            tabIndex={tabIndex}
            className={styles.badge}
            aria-label={props.badge.label}
            title={props.badge.label}
            onClick={props.badge.onPress}
          >
            {props.badge.text}
          </button>
        )}
        {menu && (
          <button
            type="button"
            tabIndex={tabIndex}
            className={styles.more}
            aria-label={`Actions for ${label}`}
            onClick={({ currentTarget }) => showMenuBelow(currentTarget, menu)}
          >
            <Ellipsis size={14} />
          </button>
        )}
      </div>
      {branch?.expanded && <ul>{children}</ul>}
    </li>
  );
}
