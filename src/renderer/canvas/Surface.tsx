import { type CSSProperties, type KeyboardEvent, type PointerEvent, useRef, useState } from 'react';
import type { CanvasPart } from '../../shared/contract/canvas.ts';
import type { Rect } from '../../shared/contract/query.ts';
import { useCommands } from '../commands/registry.ts';
import { PHOTOS_DRAG_TYPE, useDrop } from '../grid/drag.ts';
import { clamp, type Point } from '../region/editing.ts';
import { arrowSteps, followDrag } from '../region/gestures.ts';
import { droppedSource } from '../search/query/outside.ts';
import { addPart } from './addPart.tsx';
import styles from './Canvas.module.css';
import { drawOrAdjust, Frame } from './Frame.tsx';
import { PartPicture, usePartName } from './PartPicture.tsx';
import { extend, newStroke, withoutPaint, withPaint } from './painting.ts';

export interface Brush {
  tool: 'brush' | 'eraser' | 'move';
  colour: string;
  /** Its diameter, in heights of the canvas. */
  size: number;
}

export interface PartsProps {
  parts: CanvasPart[];
  selected: number | undefined;
  onSelect(index: number | undefined): void;
  onChange(parts: CanvasPart[], label: string, gesture?: unknown): void;
}

const KEY_STEP = 0.05;
/** Of the canvas. A part stays large enough to get hold of, and to search for. */
const MIN_SIDE = 0.07;

function atLeast([x, y, width, height]: Rect): Rect {
  const [wide, high] = [Math.max(MIN_SIDE, width), Math.max(MIN_SIDE, height)];
  return [Math.min(x, 1 - wide), Math.min(y, 1 - high), wide, high];
}

function PlacedPart({ index, parts, selected, onSelect, onChange }: PartsProps & { index: number }) {
  const part = parts[index];
  const name = usePartName(part, parts);
  return (
    <div className={styles.part} data-part={index} data-paint={'paint' in part || undefined}>
      <Frame
        label={name}
        rect={part.at}
        isSelected={index === selected}
        onFocus={() => onSelect(index)}
        onChange={(at) => onChange(parts.with(index, { ...part, at: atLeast(at) }), 'Moved a part', `keys ${index}`)}
      >
        <PartPicture part={part} />
        {part.anywhere && <small>Anywhere</small>}
      </Frame>
    </div>
  );
}

/** The canvas itself, on which the user paints, and moves and drops parts. */
export function Surface({ brush, ...props }: PartsProps & { brush: Brush }) {
  const { parts, selected, onSelect, onChange } = props;
  const surface = useRef<HTMLDivElement>(null);
  const [[x, y], setPoint] = useState<Point>([0.5, 0.5]);

  function track({ clientX, clientY }: { clientX: number; clientY: number }) {
    const box = surface.current?.getBoundingClientRect();
    if (box) setPoint([clamp((clientX - box.left) / box.width), clamp((clientY - box.top) / box.height)]);
  }

  /** Gives the function that carries a new stroke on to a point. */
  function startStroke(start: Point, gesture: unknown) {
    const stroke = newStroke();
    let last = start;
    onSelect(undefined);
    return (to: Point) => {
      extend(stroke, last, to, brush.size);
      last = to;
      if (brush.tool === 'eraser') onChange(withoutPaint(parts, stroke), 'Erased paint', gesture);
      else onChange(withPaint(parts, stroke, brush.colour), 'Painted', gesture);
    };
  }

  function onPointerDown(press: PointerEvent<HTMLElement>) {
    if (press.button !== 0) return;
    const pressed = (press.target as HTMLElement).closest<HTMLElement>('[data-part]');
    if (pressed) {
      const index = Number(pressed.dataset.part);
      const place = (at: Rect) => parts.with(index, { ...parts[index], at: atLeast(at) });
      drawOrAdjust(press, parts[index].at, (at) => onChange(place(at), 'Moved a part', press));
    } else if (brush.tool === 'move') onSelect(undefined);
    else {
      const from = followDrag(press, (to) => strokeTo(to));
      const strokeTo = startStroke(from, press);
      strokeTo(from);
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = arrowSteps[event.key];
    if (!step) return;
    event.preventDefault();
    const to: Point = [clamp(x + step[0] * KEY_STEP), clamp(y + step[1] * KEY_STEP)];
    if (event.shiftKey) startStroke([x, y], 'painting by keys')(to);
    setPoint(to);
  }

  // Delete must not reach the selected photos while the canvas has the keyboard.
  const remove = {
    when: () => document.activeElement?.closest('[data-canvas]') != null,
    run() {
      if (selected === undefined) return;
      onChange(parts.toSpliced(selected, 1), 'Removed a part');
      onSelect(undefined);
      surface.current?.focus();
    },
  };
  useCommands({ trash: remove, removeFromAlbum: remove }, 'view');

  const drop = useDrop([PHOTOS_DRAG_TYPE, 'Files'], async (data) => {
    const source = await droppedSource(data);
    if (source) addPart(source, [x, y]);
  });
  const style = { '--x': x, '--y': y, '--size': brush.size } as CSSProperties;
  return (
    <div
      ref={surface}
      className={styles.surface}
      style={style}
      tabIndex={-1}
      data-tool={brush.tool}
      onPointerDown={onPointerDown}
      onPointerMove={track}
      onDragOverCapture={track}
      {...drop}
    >
      {brush.tool !== 'move' && (
        <button
          type="button"
          className={styles.paper}
          aria-label="Canvas"
          aria-description="Arrow keys move the brush, and with Shift draw. Space makes one dab."
          onKeyDown={onKeyDown}
          onClick={({ detail }) => detail === 0 && startStroke([x, y], undefined)([x, y])}
        />
      )}
      {parts.length === 0 && <p>Paint here, or drop a photo</p>}
      {parts.map((_, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: parts have no other identity.
        <PlacedPart key={index} index={index} {...props} />
      ))}
      <span className={styles.brush} />
    </div>
  );
}
