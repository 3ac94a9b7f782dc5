// Pictures that share a layout and little else: scans of text, screenshots, and nearly empty frames.
import sharp, { type Sharp } from 'sharp';
import { type Random, seededRandom } from '../../src/shared/random.ts';

/** Words drawn as strokes, so that no font is needed. */
function line(random: Random, left: number, top: number, length: number, size: number): string {
  let path = '';
  for (let x = left; x < left + length; x += size * 0.6) {
    const shape = random();
    if (shape < 0.17) continue;
    const height = shape < 0.4 ? size : size * 0.6;
    path += `M${x} ${top}v${-height}${shape > 0.6 ? `h${size * 0.35}v${height}` : ''}${shape > 0.85 ? 'z' : ''}`;
  }
  return `<path d="${path}" fill="none" stroke="#222" stroke-width="${size / 8}"/>`;
}

const repeat = (count: number, draw: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => draw(index)).join('');

const PAGES = {
  scan: (random) => ({
    size: [620, 876],
    body: `<rect width="100%" height="100%" fill="#f4f1ea"/>${repeat(44, (row) => line(random, 60, 80 + 17 * row, 500, 10))}`,
  }),
  /** The same window each time, with other words in one part of it. */
  screenshot(random) {
    const fixed = seededRandom(1);
    const window = `<rect width="100%" height="100%" fill="#fff"/><rect width="200" height="100%" fill="#e4e7ec"/>
      <rect width="100%" height="48" fill="#2f5fb3"/>${repeat(12, (row) => line(fixed, 20, 90 + 30 * row, 80 + 80 * fixed(), 12))}`;
    return { size: [960, 600], body: window + repeat(4, (row) => line(random, 240, 110 + 24 * row, 420, 13)) };
  },
  moon: (random) => ({
    size: [600, 400],
    body: `<rect width="100%" height="100%" fill="#05060a"/><circle cx="${60 + 480 * random()}" cy="${60 + 280 * random()}" r="${4 + 12 * random()}" fill="#eee"/>`,
  }),
  sky: (random) => ({
    size: [600, 400],
    body: `<linearGradient id="sky" x2="${random() / 4}" y2="1"><stop stop-color="hsl(215,60%,${35 + 20 * random()}%)"/>
      <stop offset="1" stop-color="hsl(205,60%,${55 + 25 * random()}%)"/></linearGradient><rect width="100%" height="100%" fill="url(#sky)"/>`,
  }),
} satisfies Record<string, (random: Random) => { size: number[]; body: string }>;

export type PageKind = keyof typeof PAGES;
export const pageKinds = Object.keys(PAGES) as PageKind[];

export function drawPage(kind: PageKind, random: Random): Sharp {
  const { size, body } = PAGES[kind](random);
  return sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${size[0]}" height="${size[1]}">${body}</svg>`),
  ).removeAlpha();
}
