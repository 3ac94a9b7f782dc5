import { useRef } from 'react';
import type { Region } from '../../shared/contract/query.ts';
import { quadrantRect } from '../../shared/regions.ts';
import { percent } from '../search/percent.ts';
import { useSize } from '../ui/useSize.ts';
import { isEmpty, quadrantsOf, rectsOf } from './editing.ts';
import { FreeRectangle } from './FreeRectangle.tsx';
import { rectStyle } from './gestures.ts';
import { QuadrantGrid } from './QuadrantGrid.tsx';
import styles from './RegionPicker.module.css';
import { Shape } from './Shape.tsx';

/** A level of the quadtree, or a free rectangle. */
export type Tool = 1 | 2 | 3 | 'free';

interface Props {
  region: Region;
  tool: Tool;
  /** Each selected quadrant's share of the distance. */
  shares: Record<string, number>;
  onChange(region: Region, gesture?: unknown): void;
}

/** In pixels: a smaller quadrant has no room for its share. */
const MIN_LABELLED = 34;

/** What lies over the photo: a shade on all that is not selected, and the tool that changes the selection. */
export function RegionPicker({ region, tool, shares, onChange }: Props) {
  const overlay = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(overlay);
  const quadrants = quadrantsOf(region);
  const names = Object.keys(quadrants);
  const isUneven = new Set(names.map((name) => percent(shares[name]))).size > 1;
  const hasRoom = (name: string) => Math.min(width, 2 * height) * quadrantRect(name)[2] >= MIN_LABELLED;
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
      {tool === 'free' ? (
        <FreeRectangle rect={'rect' in region ? region.rect : undefined} onChange={onChange} />
      ) : (
        <QuadrantGrid key={tool} level={tool} quadrants={quadrants} onChange={onChange} />
      )}
    </>
  );
}
