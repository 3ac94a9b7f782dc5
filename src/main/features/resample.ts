import type { Rect } from '../../shared/contract/query.ts';
import type { Pixels } from './pixels.ts';

export const WHOLE: Rect = [0, 0, 1, 1];

function span(start: number, length: number, index: number, parts: number, limit: number): [number, number] {
  const first = Math.min(limit - 1, Math.floor((start + (length * index) / parts) * limit));
  return [first, Math.min(limit, Math.max(first + 1, Math.floor((start + (length * (index + 1)) / parts) * limit)))];
}

/** Stretches `rect` of the picture to the given size. Each new pixel is the mean of the area that it covers. */
export function resample(source: Pixels, size: { width: number; height: number }, rect: Rect = WHOLE): Pixels {
  const { width, height } = size;
  const rgb = new Uint8Array(width * height * 3);
  for (let y = 0; y < height; y++) {
    const [top, bottom] = span(rect[1], rect[3], y, height, source.height);
    for (let x = 0; x < width; x++) {
      const [left, right] = span(rect[0], rect[2], x, width, source.width);
      for (let channel = 0; channel < 3; channel++) {
        let sum = 0;
        for (let row = top; row < bottom; row++) {
          for (let column = left; column < right; column++)
            sum += source.rgb[(row * source.width + column) * 3 + channel];
        }
        rgb[(y * width + x) * 3 + channel] = Math.round(sum / ((bottom - top) * (right - left)));
      }
    }
  }
  return { width, height, rgb };
}
