// What a stroke of the brush or the eraser does to the parts of a canvas.
import { type Rgb, toRgb } from '../../shared/colours.ts';
import type { CanvasPart, PaintedPart } from '../../shared/contract/canvas.ts';
import { MAX_CANVAS_PARTS, PAINT_SIDE } from '../../shared/limits.ts';
import { blankPaint, PAINT_PIXELS, type Paint, placedPaint, toPaintedPart } from '../../shared/paint.ts';
import { clamp, type Point } from '../region/editing.ts';

/** The canvas's width over its height, on the screen. */
export const ASPECT = 1.5;

/** How far each pixel of paint is covered, from 0 to 1. */
export type Stroke = Float32Array;

export const newStroke = (): Stroke => new Float32Array(PAINT_PIXELS);

/** Draws a line with round ends. `size` is the brush's diameter, in heights of the canvas. */
export function extend(stroke: Stroke, from: Point, to: Point, size: number): void {
  const [dx, dy] = [(to[0] - from[0]) * ASPECT, to[1] - from[1]];
  for (let pixel = 0; pixel < PAINT_PIXELS; pixel++) {
    const x = (((pixel % PAINT_SIDE) + 0.5) / PAINT_SIDE - from[0]) * ASPECT;
    const y = (Math.floor(pixel / PAINT_SIDE) + 0.5) / PAINT_SIDE - from[1];
    const along = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1));
    const inside = size / 2 - Math.hypot(x - along * dx, y - along * dy);
    // An edge that fades over two pixels hides how coarse they are.
    stroke[pixel] = Math.max(stroke[pixel], clamp(0.5 + (inside * PAINT_SIDE) / 2));
  }
}

function brushed(paint: Paint, stroke: Stroke, rgb: Rgb): Paint {
  for (const [pixel, cover] of stroke.entries()) {
    if (cover === 0) continue;
    const under = (paint[4 * pixel + 3] / 255) * (1 - cover);
    const mixed = rgb.map((level, channel) => (level * cover + paint[4 * pixel + channel] * under) / (cover + under));
    paint.set([...mixed, 255 * (cover + under)], 4 * pixel);
  }
  return paint;
}

const touches = (paint: Paint, stroke: Stroke, rgb: readonly number[] = []) =>
  stroke.some(
    (cover, pixel) =>
      cover > 0 && paint[4 * pixel + 3] > 0 && rgb.every((level, channel) => level === paint[4 * pixel + channel]),
  );

const isPainted = (part: CanvasPart): part is PaintedPart => 'paint' in part;

/** A stroke is a new part, unless it touches the last paint in the same colour, or the canvas has no room for more. */
export function withPaint(parts: readonly CanvasPart[], stroke: Stroke, colour: string): CanvasPart[] {
  const rgb = toRgb(colour);
  const isFull = parts.length >= MAX_CANVAS_PARTS;
  const last = parts.findLast(isPainted);
  if (last && (isFull || touches(placedPaint(last), stroke, rgb))) {
    return parts.with(parts.indexOf(last), { ...last, ...toPaintedPart(brushed(placedPaint(last), stroke, rgb)) });
  }
  const part = toPaintedPart(brushed(blankPaint(), stroke, rgb));
  return part && !isFull ? [...parts, part] : [...parts];
}

/** A part that has no paint left is gone. */
export function withoutPaint(parts: readonly CanvasPart[], stroke: Stroke): CanvasPart[] {
  return parts.flatMap((part) => {
    const paint = isPainted(part) && placedPaint(part);
    if (!paint || !touches(paint, stroke)) return part;
    for (const [pixel, cover] of stroke.entries()) paint[4 * pixel + 3] *= 1 - cover;
    const rest = toPaintedPart(paint);
    return rest ? { ...part, ...rest } : [];
  });
}
