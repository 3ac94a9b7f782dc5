// Pictures that pass for copies as thumbnails, though each holds something of its own; and copies that hold nothing.
import sharp, { type Sharp } from 'sharp';
import { type Random, sample } from '../../src/shared/random.ts';

/** The strokes of each digit, as on a calculator, so that no font is needed. Many differ by one stroke. */
const DIGITS = ['abcdef', 'bc', 'abdeg', 'abcdg', 'bcfg', 'acdfg', 'acdefg', 'abc', 'abcdefg', 'abcdfg'];
const STROKES: Record<string, string> = {
  a: 'M0 0h1',
  b: 'M1 0v1',
  c: 'M1 1v1',
  d: 'M0 2h1',
  e: 'M0 1v1',
  f: 'M0 0v1',
  g: 'M0 1h1',
};

function number(digits: string, left: number, top: number, height: number): string {
  return Array.from(digits, (digit, index) => {
    const path = Array.from(DIGITS[Number(digit)], (stroke) => STROKES[stroke]).join('');
    return `<path transform="translate(${left + 0.8 * height * index} ${top}) scale(${height / 2})" d="${path}"/>`;
  }).join('');
}

const svg = (width: number, height: number, body: string) =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${body}</svg>`);

/** An invoice or a bank's page: always the same rows of figures, twelve pixels high, above `total`. */
export function drawStatement(total: string, { width = 800, height = 600 } = {}): Sharp {
  const rows = Array.from({ length: 12 }, (_, row) => number(String(7919 * (row + 3) ** 7), 61, 103 + 31 * row, 12));
  const body = `<rect width="100%" height="100%" fill="#fff"/><rect width="100%" height="56" fill="#2f5fb3"/>
    <rect x="420" y="96" width="300" height="220" fill="#dfe5ee"/>
    <g stroke="#222" stroke-width="0.25" stroke-linecap="square" fill="none">${rows.join('')}${number(total, 523, 501, 12)}</g>`;
  return sharp(svg(width, height, body)).removeAlpha();
}

/** An upright photo without metadata. */
export interface Original {
  image(): Sharp;
  width: number;
  height: number;
}

export async function originalOf(input: string | Buffer): Promise<Original> {
  const { width, height } = (await sharp(input).metadata()).autoOrient;
  return { image: () => sharp(input).autoOrient(), width, height };
}

type Maker = (original: Original, random: Random) => Sharp | Promise<Sharp>;

const between = (low: number, high: number, random: Random) => Math.round(low + (high - low) * random());
const reducedWidth = ({ width }: Original, random: Random) => between(0.3 * width, 0.95 * width, random);
const usualQuality = (random: Random) => ({ quality: between(60, 92, random) });

/** What adds nothing to its original. */
export const reductions: Record<string, Maker> = {
  reduced: (original, random) => original.image().resize(reducedWidth(original, random)).jpeg(usualQuality(random)),
  'reduced, other filters'(original, random) {
    const [kernel] = sample(['linear', 'cubic', 'mitchell'] as const, 1, random);
    const size = { width: reducedWidth(original, random), kernel, fastShrinkOnLoad: false };
    return original
      .image()
      .resize(size)
      .jpeg({ ...usualQuality(random), mozjpeg: true });
  },
  'reduced to WebP': (original, random) =>
    original.image().resize(reducedWidth(original, random)).webp(usualQuality(random)),
  'reduced to PNG': (original, random) => original.image().resize(reducedWidth(original, random)).png(),
  'compressed again': ({ image }, random) => image().jpeg({ quality: between(30, 70, random) }),
};

async function drawnOn({ image, width, height }: Original, random: Random, draw: (x: number, y: number) => string) {
  const input = svg(width, height, draw(between(20, width - 40, random), between(20, height - 40, random)));
  return sharp(await image().composite([{ input }]).png({ compressionLevel: 0 }).toBuffer());
}

const note = (x: number, y: number) => `<g stroke="red" stroke-width="0.3" fill="none">${number('42', x, y, 14)}</g>`;

/** What shows something that its original does not. */
export const alterations: Record<string, Maker> = {
  'brightened by 4%': ({ image }, random) => image().linear(1.04, 0).jpeg(usualQuality(random)),
  'brightened and reduced': (original, random) =>
    original.image().modulate({ brightness: 1.1 }).resize(reducedWidth(original, random)).jpeg(usualQuality(random)),
  'cropped by 1%': ({ image, width, height }, random) => {
    const [left, top] = [Math.ceil(width / 100), Math.ceil(height / 100)];
    return image()
      .extract({ left, top, width: width - 2 * left, height: height - 2 * top })
      .jpeg(usualQuality(random));
  },
  annotated: async (original, random) => (await drawnOn(original, random, note)).jpeg(usualQuality(random)),
  'annotated and reduced': async (original, random) =>
    (await drawnOn(original, random, note)).resize(Math.round(0.7 * original.width)).jpeg(usualQuality(random)),
  'next frame: a bird has come': async (original, random) => {
    const bird = (x: number, y: number) => `<circle cx="${x}" cy="${y}" r="3" fill="#111" stroke="#eee"/>`;
    return (await drawnOn(original, random, bird)).jpeg(usualQuality(random));
  },
};
