// Drawings that the subject model tells apart.
import sharp from 'sharp';
import type { Rect } from '../../src/shared/contract/query.ts';
import { writeFile } from './pictures.ts';

const times = (count: number, draw: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => draw(index)).join('');

/** Each fills a square of side 100. */
const THINGS = {
  flower: (colour: string) =>
    `${times(12, (petal) => `<ellipse cx="50" cy="22" rx="7" ry="22" fill="${colour}" stroke="#333" transform="rotate(${30 * petal} 50 50)"/>`)}<circle cx="50" cy="50" r="11" fill="#c90"/>`,
  house: (colour: string) =>
    `<path d="M10 100V40H0L50 0L100 40H90V100Z" fill="${colour}" stroke="#333"/>${times(6, (pane) => `<rect x="${18 + 24 * (pane % 3)}" y="${pane < 3 ? 46 : 74}" width="16" height="18" fill="#def" stroke="#333"/>`)}`,
};

export async function drawThing(
  path: string,
  thing: keyof typeof THINGS,
  colour: string,
  ground: string,
  [x, y, side]: Rect,
) {
  const placed = `<g transform="translate(${400 * x} ${400 * y}) scale(${4 * side})">${THINGS[thing](colour)}</g>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400"><rect width="400" height="400" fill="${ground}"/>${placed}</svg>`;
  return writeFile(path, await sharp(Buffer.from(svg)).jpeg().toBuffer());
}
