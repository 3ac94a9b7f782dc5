import type { CSSProperties, PointerEvent } from 'react';
import type { Rect } from '../../shared/contract/query.ts';
import { clamp, type Point } from './editing.ts';

export const arrowSteps: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Positions an element on the photo. */
export function rectStyle(rect: Rect): CSSProperties {
  const [left, top, width, height] = rect.map((fraction) => `${fraction * 100}%`);
  return { left, top, width, height };
}

/**
 * Follows a drag that starts on an element covering the photo, in fractions of the photo. Gives the starting point,
 * and calls `onMove` until the pointer is released, also beyond the photo's edges.
 */
export function followDrag(press: PointerEvent<HTMLElement>, onMove: (to: Point, pixels: number) => void): Point {
  const surface = press.currentTarget;
  const { left, top, width, height } = surface.getBoundingClientRect();
  const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }): Point => [
    clamp((clientX - left) / width),
    clamp((clientY - top) / height),
  ];
  surface.setPointerCapture(press.pointerId);
  surface.onpointermove = (move) =>
    onMove(pointOf(move), Math.hypot(move.clientX - press.clientX, move.clientY - press.clientY));
  surface.onlostpointercapture = () => {
    surface.onpointermove = null;
  };
  return pointOf(press);
}
