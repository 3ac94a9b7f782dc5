import { ChevronRight, Ellipsis, type LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { draggedPhotos, PHOTOS_DRAG_TYPE, useDrop } from '../grid/drag.ts';
import { focusGrid } from '../grid/gridInput.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { showContextMenu, showMenuBelow } from '../ui/contextMenu.tsx';
import { formatNumber } from '../ui/format.ts';
import type { MenuItems } from '../ui/Menu.tsx';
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

/** `children` are rows. `action` is a small IconButton beside the title. */
export function SidebarSection({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}) {
  const [expanded, setExpanded] = useExpanded(title, true);
  return (
    <section className={styles.section} aria-label={title}>
      <div className={styles.title}>
        <button
          type="button"
          aria-expanded={expanded}
          data-row
          onClick={() => setExpanded(!expanded)}
          onKeyDown={foldByArrows(setExpanded)}
        >
          {title}
          <ChevronRight size={12} />
        </button>
        {action}
      </div>
      {expanded && <ul>{children}</ul>}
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
  return (
    <li>
      <div className={styles.row} data-current={current || undefined} {...drop}>
        <button
          ref={button}
          type="button"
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
          onClick={({ detail: clicks }) => {
            onPress();
            // After a click the keys go on with the photos; a keyboard user keeps the focus here.
            if (clicks > 0) focusGrid();
          }}
          onDoubleClick={() => branch?.setExpanded(!branch.expanded)}
          onKeyDown={foldByArrows(branch?.setExpanded)}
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
