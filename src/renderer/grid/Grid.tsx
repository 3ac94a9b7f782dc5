import { type ReactNode, type Ref, useEffect, useId, useImperativeHandle, useMemo, useRef, useState } from 'react';
import type { Handlers } from '../commands/registry.ts';
import { mayTakeFocus } from '../navigation/focus.tsx';
import { useNavigation } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { noSelection, type PhotoList, usePhotoList, useSelection } from '../navigation/selection.ts';
import { classes } from '../ui/format.ts';
import { useSize } from '../ui/useSize.ts';
import styles from './Grid.module.css';
import { gridInput, indexUnder } from './gridInput.ts';
import { GroupLabels, type Groups, type Section, SectionHeadings } from './Headings.tsx';
import { GridLayout, PADDING } from './layout.ts';
import { Tile } from './Tile.tsx';
import { useIndexedFirst } from './useIndexedFirst.ts';
import { useIsActive, useListCommands, useRememberedSelection } from './useListCommands.ts';
import { useLookAhead } from './useLookAhead.ts';
import { useMarquee } from './useMarquee.ts';
import { type Reorder, useReorder } from './useReorder.ts';
import { useViewport, type Viewport } from './useViewport.ts';

/** Arrays and `overlay` should keep their identity between renders. */
interface Props {
  /** The accessible name of the listbox. */
  label: string;
  ids: readonly number[];
  /** Width over height, in thousandths. */
  aspects: readonly number[];
  /** Photos on show beside the grid, such as a search's examples. Selecting all takes them in. */
  beside?: readonly number[];
  sections?: readonly Section[];
  groups?: Groups;
  /** When the list changes, the user stays at the same rank rather than with the same photo. */
  ranked?: boolean;
  /** The second of two grids in a view, which gets the selection and the commands only when the user turns to it. */
  secondary?: boolean;
  /** Further commands, which it answers while the keys go to it. */
  commands?(list: PhotoList): Handlers;
  /** Drawn inside each tile. It holds no controls. */
  overlay?(id: number, index: number): ReactNode;
  /** Buttons at the top of the tile under the pointer. */
  actions?(id: number, index: number): ReactNode;
  /** Replaces the scroll bar. */
  scrubber?(viewport: Viewport): ReactNode;
  onNearEnd?(): void;
  /** Lets photos be dragged between others. */
  onReorder?: Reorder;
  viewportRef?: Ref<Viewport>;
}

const NONE: never[] = [];

/** Justified rows of photos, of which only those in view exist in the page. It fills a flex container. */
export function Grid(props: Props) {
  const { label, ids, aspects, sections = NONE, groups, overlay, actions, scrubber, onNearEnd } = props;
  const { ranked = false, secondary = false } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const listbox = useRef<HTMLDivElement>(null);
  const prefix = useId();
  const { width, height } = useSize(scroller);
  const rowHeight = usePreferences((preferences) => preferences.rowHeight);
  const list = usePhotoList(ids, props.beside);
  const selection = useSelection((state) => (state.list === list ? state : noSelection));
  const isActive = useIsActive(list, secondary);
  const [memory] = useState(() => (secondary ? {} : useNavigation.getState().current.memory));
  const [hovered, setHovered] = useState<number>();

  const sectionStarts = useMemo(() => sections.map((section) => section.start), [sections]);
  const groupStarts = groups?.starts ?? NONE;
  const innerWidth = width - (scrubber ? PADDING : 2 * PADDING);
  const layout = useMemo(
    () =>
      new GridLayout(
        innerWidth > 0
          ? { aspects, width: innerWidth, rowHeight, sectionStarts, groupStarts }
          : { aspects: NONE, width: 0, rowHeight, sectionStarts: NONE, groupStarts: NONE },
      ),
    [aspects, innerWidth, rowHeight, sectionStarts, groupStarts],
  );
  const { viewport, rows, scrollHeight, onScroll } = useViewport({ scroller, layout, ids, height, ranked, memory });
  useImperativeHandle(props.viewportRef, () => viewport);
  const marquee = useMarquee(list, viewport);
  const reorder = useReorder(ids, viewport, props.onReorder);
  useRememberedSelection(list, secondary);
  useListCommands(list, viewport, isActive, props.commands?.(list));

  const start = layout.rowStarts[rows.first] ?? layout.count;
  const end = rows.last < 0 ? 0 : layout.rowEnd(rows.last);
  const nearEnd = end > 0 && end === ids.length;
  useLookAhead(ids, start, end);
  useIndexedFirst(ids, start, end);
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each length of the list
  useEffect(() => void (nearEnd && onNearEnd?.()), [nearEnd, ids.length]);
  useEffect(() => {
    if (!secondary && mayTakeFocus()) listbox.current?.focus({ preventScroll: true });
  }, [secondary]);

  const tileBox = (index: number) => {
    const box = layout.box(index);
    return { ...box, top: box.top - rows.origin };
  };
  const shown = ids.slice(start, end);
  const range = { layout, start, end, origin: rows.origin };
  return (
    <div className={styles.frame}>
      <div
        ref={scroller}
        className={classes(styles.scroller, scrubber && styles.scrubbed)}
        onScroll={onScroll}
        {...reorder.props}
        onPointerDown={marquee.onPointerDown}
        onPointerUp={(event) => event.button === 0 && listbox.current?.focus({ preventScroll: true })}
        onPointerOver={actions && ((event) => setHovered(indexUnder(event)))}
        onPointerLeave={actions && (() => setHovered(undefined))}
      >
        <div className={styles.content} style={{ height: scrollHeight }}>
          <div
            ref={listbox}
            role="listbox"
            tabIndex={0}
            className={styles.layer}
            aria-label={label}
            aria-multiselectable
            aria-activedescendant={shown.includes(selection.focus ?? -1) ? prefix + selection.focus : undefined}
            data-single={selection.ids.size === 1 || undefined}
            data-active={isActive || undefined}
            {...gridInput(list, viewport)}
          >
            {shown.map((id, position) => (
              <Tile
                key={id}
                elementId={prefix + id}
                id={id}
                index={start + position}
                count={ids.length}
                selected={selection.ids.has(id)}
                focused={selection.focus === id}
                overlay={overlay}
                {...tileBox(start + position)}
              />
            ))}
          </div>
          <div className={classes(styles.layer, styles.above)}>
            <SectionHeadings {...range} sections={sections} starts={sectionStarts} />
            {groups && <GroupLabels {...range} list={list} groups={groups} />}
            {actions && hovered !== undefined && hovered >= start && hovered < end && (
              <div key={ids[hovered]} className={styles.actions} style={tileBox(hovered)} data-index={hovered}>
                {actions(ids[hovered], hovered)}
              </div>
            )}
            {reorder.mark && (
              <div className={styles.gap} style={{ ...reorder.mark, top: reorder.mark.top - rows.origin }} />
            )}
            {marquee.box && (
              <div className={styles.marquee} style={{ ...marquee.box, top: marquee.box.top - rows.origin }} />
            )}
          </div>
        </div>
      </div>
      {scrubber?.(viewport)}
    </div>
  );
}
