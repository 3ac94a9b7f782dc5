// A small library for the searches by colour, sketch and parts.
import { join } from 'node:path';
import sharp from 'sharp';
import { drawScene, writeFile, writePhoto } from '../../support/pictures.ts';

export const [YELLOW, BLUE, RED] = ['#e6c81e', '#23509b', '#c8281e'];
const SIZE = { width: 240, height: 160 };
/** Where the two parts lie in their own photos, and in `both.png`. */
export const CUT = [0.25, 0.25, 0.4, 0.5] as [number, number, number, number];
export const LEFT = [0.05, 0.25, 0.4, 0.5] as typeof CUT;
export const RIGHT = [0.55, 0.25, 0.4, 0.5] as typeof CUT;

/** Rectangles of `[colour, x, y, width, height]`, in percent, on nothing. */
export function blocks(...rects: [string, number, number, number, number][]) {
  const shapes = rects.map(
    ([fill, x, y, width, height]) => `<rect fill="${fill}" x="${x}%" y="${y}%" width="${width}%" height="${height}%"/>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="160">${shapes.join('')}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

const inPixels = ([x, y, width, height]: number[]) => ({
  left: Math.round(x * SIZE.width),
  top: Math.round(y * SIZE.height),
  width: Math.round(width * SIZE.width),
  height: Math.round(height * SIZE.height),
});

export async function writeScenes(folder: string) {
  const write = (name: string, bytes: Buffer) => writeFile(join(folder, name), bytes);
  for (let seed = 10; seed < 22; seed++) await writePhoto(join(folder, `other-${seed}.jpg`), { seed });
  for (const [index, level] of ['#c4c4c4', '#e0e0e0', '#909090'].entries()) {
    write(`grey-${index}.png`, await blocks([level, 0, 0, 100, 100], ['#777', 40, 40, 10, 10]));
  }
  write('beach.png', await blocks([BLUE, 0, 0, 100, 50], [YELLOW, 0, 50, 100, 50]));
  write('upside-down.png', await blocks([YELLOW, 0, 0, 100, 50], [BLUE, 0, 50, 100, 50]));
  write('field.png', await blocks([YELLOW, 0, 0, 100, 100], [BLUE, 0, 0, 100, 15]));
  write('lake.png', await blocks([BLUE, 0, 0, 100, 100], [YELLOW, 0, 85, 100, 15]));
  write('boat.png', await blocks([BLUE, 0, 0, 100, 100], [RED, 65, 55, 30, 35]));

  const [dog, sea] = await Promise.all(
    [1, 2].map((seed) => drawScene({ seed }).extract(inPixels(CUT)).png().toBuffer()),
  );
  await writePhoto(join(folder, 'dog.jpg'), { seed: 1 });
  await writePhoto(join(folder, 'sea.jpg'), { seed: 2 });
  const hosts = { both: [dog, sea], swapped: [sea, dog], 'only-dog': [dog], 'only-sea': [undefined, sea] };
  for (const [index, [name, tiles]] of Object.entries(hosts).entries()) {
    const pasted = tiles.flatMap((input, side) => (input ? { input, ...inPixels([LEFT, RIGHT][side]) } : []));
    write(
      `${name}.png`,
      await drawScene({ seed: 30 + index })
        .composite(pasted)
        .png()
        .toBuffer(),
    );
  }
}
