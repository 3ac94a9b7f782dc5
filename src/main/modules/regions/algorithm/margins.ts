import type { Rect } from '../../../../shared/contract/query.ts';
import type { Pixels } from '../../../compute/pixels.ts';

/** In levels, and as a share of a line: a margin may hold some text or a button. */
const TOLERANCE = 10;
const MAX_ODD = 0.25;

/** What lies inside a picture's plain margins, such as the page round a photo in a screenshot. */
export function withinMargins({ width, height, rgb }: Pixels): Rect | undefined {
  const isOdd = (pixel: number, plain: number) =>
    [0, 1, 2].some((channel) => Math.abs(rgb[3 * pixel + channel] - rgb[3 * plain + channel]) > TOLERANCE);
  /** The longest run of lines that are not mostly the colour of their own first pixel. */
  const span = (lines: number, pixelsOf: (line: number) => number[]) => {
    let best = { start: 0, end: 0 };
    for (let line = 0, start = 0; line < lines; line++) {
      const pixels = pixelsOf(line);
      if (pixels.filter((pixel) => isOdd(pixel, pixels[0])).length <= MAX_ODD * pixels.length) start = line + 1;
      else if (line + 1 - start > best.end - best.start) best = { start, end: line + 1 };
    }
    return best;
  };
  const rows = span(height, (row) => Array.from({ length: width }, (_, column) => row * width + column));
  const columns = span(width, (column) => Array.from({ length: height }, (_, row) => row * width + column));
  const [across, down] = [columns.end - columns.start, rows.end - rows.start];
  if ((across === width && down === height) || Math.min(across / width, down / height) < MAX_ODD) return undefined;
  // The outermost line is partly margin.
  return [(columns.start + 1) / width, (rows.start + 1) / height, (across - 2) / width, (down - 2) / height];
}
