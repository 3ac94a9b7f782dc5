import { type ReactNode, type Ref, useEffect, useId, useImperativeHandle, useMemo, useRef, useState } from 'react';
import { useCommands } from '../commands/registry.ts';
import { photoCache } from '../engine/photos.ts';
import { useNavigation } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { followList, select, useSelection } from '../navigation/selection.ts';
import { classes } from '../ui/format.ts';
import { useSize } from '../ui/useSize.ts';
import { openViewer, useViewer } from '../viewer/state.ts';
import styles from './Grid.module.css';
import { firstInView, gridInput, indexUnder } from './gridInput.ts';
import { GroupLabels, type Groups, type Section, SectionHeadings } from './Headings.tsx';
import { GridLayout, PADDING } from './layout.ts';
import { Tile } from './Tile.tsx';
import { useMarquee } from './useMarquee.ts';
import { useViewport, type Viewport } from './useViewport.ts';

/** Arrays and `overlay` should keep their identity between renders. */
interface Props {
  /** The accessible name of the listbox. */
  label: string;
  ids: readonly number[];
  /** Width over height, in thousandths. */
  aspects: readonly number[];
  sections?: readonly Section[];
  groups?: Groups;
  /** When the list changes, the user stays at the same rank rather than with the same photo. */
  ranked?: boolean;
  /** The second of two grids in a view, which leaves the selection and the commands to the first. */
  secondary?: boolean;
  /** Drawn inside each tile. It holds no controls. */
  overlay?(id: number, index: number): ReactNode;
  /** Buttons at the top of the tile under the pointer. */
  actions?(id: number, index: number): ReactNode;
  /** Takes the place of the scroll bar. */
  scrubber?(viewport: Viewport): ReactNode;
  onNearEnd?(): void;
  viewportRef?: Ref<Viewport>;
}

const NONE: never[] = [];
const LOOK_AHEAD = 150;

/** Keeps the selection and the viewer with the list, and answers the commands that need the list. */
function useListCommands(ids: readonly number[], viewport: Viewport, secondary: boolean) {
  const [visit] = useState(useNavigation.getState().current.key);
  const before = useRef(ids);
  useEffect(() => {
    if (useViewer.getState().ids === before.current) useViewer.setState({ ids });
    if (!secondary && (useViewer.getState().ids ?? ids) === ids) followList(ids, before.current);
    before.current = ids;
  }, [ids, secondary]);

  useEffect(() =>
    useViewer.subscribe((now, previous) => {
      const stays = useNavigation.getState().current.key === visit;
      if (now.ids !== null || previous.ids === null || !stays) return;
      const index = ids.indexOf(useSelection.getState().focus ?? -1);
      if (index >= 0) viewport.reveal(index);
      else if (!secondary) select([]);
    }),
  );

  const when = () => ids.length > 0 && useViewer.getState().ids === null;
  function open() {
    const focus = useSelection.getState().focus ?? -1;
    openViewer(ids, ids.includes(focus) ? focus : ids[firstInView(viewport)]);
  }
  const selectAll = () => select(ids, useSelection.getState().focus ?? ids[0]);
  useCommands(secondary ? {} : { selectAll: { when, run: selectAll }, openPhoto: { when, run: open } }, 'view');
}

/** Justified rows of photos, of which only those in view exist in the page. It fills a flex container. */
export function Grid(props: Props) {
  const { label, ids, aspects, sections = NONE, groups, overlay, actions, scrubber, onNearEnd } = props;
  const { ranked = false, secondary = false } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const listbox = useRef<HTMLDivElement>(null);
  const prefix = useId();
  const { width, height } = useSize(scroller);
  const rowHeight = usePreferences((preferences) => preferences.rowHeight);
  const selection = useSelection();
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
  const marquee = useMarquee(ids, viewport);
  useListCommands(ids, viewport, secondary);

  const start = layout.rowStarts[rows.first] ?? layout.count;
  const end = rows.last < 0 ? 0 : layout.rowEnd(rows.last);
  const nearEnd = end > 0 && end === ids.length;
  useEffect(
    () => photoCache.lookAhead(ids.slice(Math.max(0, start - LOOK_AHEAD), end + LOOK_AHEAD)),
    [ids, start, end],
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each length of the list
  useEffect(() => void (nearEnd && onNearEnd?.()), [nearEnd, ids.length]);
  useEffect(() => {
    // Takes the focus, unless the user is at work elsewhere by keyboard.
    if (!secondary && !document.activeElement?.matches(':focus-visible, [role=dialog] *'))
      listbox.current?.focus({ preventScroll: true });
  }, [secondary]);

  const placed = (index: number) => {
    const box = layout.box(index);
    return { ...box, top: box.top - rows.origin };
  };
  const shown = ids.slice(start, end);
  const range = { layout, ids, start, end, origin: rows.origin };
  return (
    <div className={styles.frame}>
      <div
        ref={scroller}
        className={classes(styles.scroller, scrubber && styles.scrubbed)}
        onScroll={onScroll}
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
            {...gridInput(ids, viewport)}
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
                {...placed(start + position)}
              />
            ))}
          </div>
          <div className={classes(styles.layer, styles.above)}>
            <SectionHeadings {...range} sections={sections} starts={sectionStarts} />
            {groups && <GroupLabels {...range} groups={groups} />}
            {actions && hovered !== undefined && hovered >= start && hovered < end && (
              <div key={ids[hovered]} className={styles.actions} style={placed(hovered)} data-index={hovered}>
                {actions(ids[hovered], hovered)}
              </div>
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
