// Puts a part of a photo on the canvas.
import { type CSSProperties, useState } from 'react';
import { flushSync } from 'react-dom';
import type { CanvasPart } from '../../shared/contract/canvas.ts';
import type { Rect, Source } from '../../shared/contract/query.ts';
import { MAX_CANVAS_PARTS } from '../../shared/limits.ts';
import { area, intersection, isTooSmall, WHOLE } from '../../shared/regions.ts';
import { clearSelection } from '../navigation/selection.ts';
import { moved, type Point } from '../region/editing.ts';
import { QueryPicture } from '../region/QueryPicture.tsx';
import { usePicture } from '../search/picture/usePicture.ts';
import { changeQuery } from '../search/query/history.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { toast } from '../ui/toast.tsx';
import styles from './Canvas.module.css';
import { drawOrAdjust, Frame } from './Frame.tsx';
import { ASPECT } from './painting.ts';
import { resume } from './views.ts';

interface Cut {
  rect: Rect;
  /** Of the photo. */
  aspect: number;
}

/** Of the canvas. A new part leaves room for another beside it. */
const LARGEST = { width: 0.48, height: 0.9 };
const MIDDLE: Rect = [0.25, 0.25, 0.5, 0.5];

function CutDialog({ source, close }: { source: Source; close(cut?: Cut): void }) {
  const picture = usePicture(source);
  const [rect, setRect] = useState(MIDDLE);
  const [isDrawn, setIsDrawn] = useState(false);
  const aspect = picture?.aspect ?? ASPECT;
  const isUsable = picture !== undefined && !isTooSmall(rect);
  const change = (next: Rect) => {
    setRect(next);
    setIsDrawn(true);
  };
  const actions = (
    <>
      <Button variant="quiet" isDisabled={!picture} onPress={() => close({ rect: WHOLE, aspect })}>
        Add the whole photo
      </Button>
      <Button type="submit" variant="primary" isDisabled={!isUsable}>
        Add to canvas
      </Button>
    </>
  );
  return (
    <Dialog
      title="Choose the part"
      size="medium"
      actions={actions}
      onClose={() => close()}
      onSubmit={() => isUsable && close({ rect, aspect })}
    >
      <div className={styles.cut} style={{ '--aspect': aspect } as CSSProperties}>
        <QueryPicture picture={picture}>
          <div
            className={styles.cutting}
            data-drawn={isDrawn || undefined}
            onPointerDown={(press) => drawOrAdjust(press, isDrawn ? rect : undefined, change)}
          >
            <Frame label="The part" rect={rect} isSelected onChange={change} />
          </div>
        </QueryPicture>
      </div>
      <p role="status" className={styles.hint}>
        {isTooSmall(rect)
          ? 'That is too small to search for. Make the rectangle larger.'
          : 'Drag a rectangle round what you are looking for.'}
      </p>
    </Dialog>
  );
}

/** In its own shape: where it was dropped, or else where it hides the least of the other photos. */
function placeFor({ rect, aspect }: Cut, parts: readonly CanvasPart[], dropped?: Point): Rect {
  const natural = [(rect[2] * aspect) / ASPECT, rect[3]];
  const scale = Math.min(1, LARGEST.width / natural[0], LARGEST.height / natural[1]);
  const [width, height] = natural.map((side) => Math.max(0.1, side * scale));
  const about = ([x, y]: Point) => moved([0, 0, width, height], [x - width / 2, y - height / 2]);
  if (dropped) return about(dropped);
  const hidden = (at: Rect) =>
    parts.reduce((sum, part) => sum + ('source' in part ? area(intersection(at, part.at)) : 0), 0);
  return [0.25, 0.75, 0.5].map((x) => about([x, 0.5])).reduce((best, at) => (hidden(at) < hidden(best) ? at : best));
}

/** Asks which part, then shows the canvas with it. */
export async function addPart(source: Source, dropped?: Point): Promise<void> {
  const cut = await openDialog<Cut>((close) => <CutDialog source={source} close={close} />);
  if (!cut) return;
  const view = resume('canvas');
  const { parts } = view.search.query;
  if (parts.length >= MAX_CANVAS_PARTS) {
    return void toast(`A canvas holds up to ${MAX_CANVAS_PARTS} parts. Remove one first.`, { failed: true });
  }
  const part = { source, rect: cut.rect, at: placeFor(cut, parts, dropped) };
  // The photo is about to leave the results, which would hand its selection to the next.
  clearSelection();
  flushSync(() => changeQuery(view, { parts: [...parts, part] }, { label: 'Added a part of a photo' }));
  document.querySelector<HTMLElement>(`[data-part="${parts.length}"] button`)?.focus();
}
