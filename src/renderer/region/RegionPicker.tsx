import { type PointerEvent, type RefObject, useRef } from 'react';
import type { Region } from '../../shared/contract/query.ts';
import { quadrantRect } from '../../shared/regions.ts';
import { percent } from '../search/percent.ts';
import { useSize } from '../ui/useSize.ts';
import {
  cellAt,
  isEmpty,
  isSelected,
  moved,
  type Point,
  quadrantsOf,
  rectBetween,
  rectsOf,
  resized,
  swept,
} from './editing.ts';
import { FreeRectangle } from './FreeRectangle.tsx';
import { followDrag, rectStyle } from './gestures.ts';
import { QuadrantGrid } from './QuadrantGrid.tsx';
import styles from './RegionPicker.module.css';
import { Shape } from './Shape.tsx';

interface Props {
  region: Region;
  /** Of the quadtree. Level 1 is the 2×2 grid. */
  level: number;
  rectangle: RefObject<HTMLButtonElement | null>;
  /** Each selected quadrant's share of the distance. */
  shares: Record<string, number>;
  onChange(region: Region, gesture?: unknown): void;
}

/** In pixels: a smaller quadrant has no room for its share. */
const MIN_LABELLED = 34;
/** In pixels. A click that wobbles is still a click. */
const MIN_DRAG = 5;

/** What lies over the photo: a shade on all that is not selected, the grid, and any rectangle. */
export function RegionPicker({ region, level, rectangle, shares, onChange }: Props) {
  const overlay = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(overlay);
  const quadrants = quadrantsOf(region);
  const names = Object.keys(quadrants);
  const isUneven = new Set(names.map((name) => percent(shares[name]))).size > 1;
  const hasRoom = (name: string) => Math.min(width, 2 * height) * quadrantRect(name)[2] >= MIN_LABELLED;

  /** A click toggles a quadrant, and a drag draws a rectangle or takes hold of one. With Shift, a drag sweeps quadrants. */
  function onPointerDown(press: PointerEvent<HTMLElement>) {
    if (press.button !== 0) return;
    const { handle } = (press.target as HTMLElement).dataset;
    let isDragging = false;
    const sweepTo = (to: Point) => {
      const cells = [cellAt(from, level), cellAt(to, level)];
      return swept(region, level, cells, !isSelected(region, level, cells[0]));
    };
    const dragTo = (to: Point): Region => {
      if (!handle || !('rect' in region)) return press.shiftKey ? sweepTo(to) : { rect: rectBetween(from, to) };
      const by = [to[0] - from[0], to[1] - from[1]] as const;
      return { rect: handle === 'inside' ? moved(region.rect, by) : resized(region.rect, handle, by) };
    };
    const from = followDrag(press, (to, pixels) => {
      isDragging ||= pixels >= MIN_DRAG;
      if (isDragging) onChange(dragTo(to), press);
    });
    press.currentTarget.onpointerup = ({ currentTarget }) => {
      (currentTarget as HTMLElement).onpointerup = null;
      if (isDragging || handle) rectangle.current?.focus();
      else onChange(sweepTo(from));
    };
  }

  return (
    <>
      <div ref={overlay} className={styles.overlay} aria-hidden>
        {!isEmpty(region) && <Shape rects={rectsOf(region)} />}
        {isUneven &&
          names.filter(hasRoom).map((name) => (
            <div key={name} className={styles.share} style={rectStyle(quadrantRect(name))}>
              <span>{percent(shares[name])}</span>
            </div>
          ))}
      </div>
      <div className={styles.surface} onPointerDown={onPointerDown}>
        <QuadrantGrid key={level} level={level} region={region} onChange={onChange} />
        {'rect' in region && <FreeRectangle ref={rectangle} rect={region.rect} onChange={onChange} />}
      </div>
    </>
  );
}
