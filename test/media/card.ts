// A test card of four coloured quarters, which shows at once whether a picture is upright and in the right colours.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ExifTool } from 'exiftool-vendored';
import sharp from 'sharp';
import { afterAll, expect } from 'vitest';
import { thumbnailPath } from '../../src/main/media/fileNames.ts';
import { readPhoto } from '../../src/main/media/photo.ts';
import { renderPhoto } from '../../src/main/media/render.ts';

/** In sRGB: top left, top right, bottom left, bottom right. */
export const COLOURS = [
  [200, 60, 50],
  [70, 170, 90],
  [60, 90, 190],
  [220, 190, 80],
];

export function card(width = 96, height = 64, colours = COLOURS) {
  const raw = { width: 2, height: 2, channels: colours[0].length as 3 | 4 };
  return sharp(Uint8Array.from(colours.flat()), { raw }).resize(width, height, { kernel: 'nearest', fit: 'fill' });
}

/** How a camera stores the card under each EXIF orientation, as the places of the upright quarters. */
const STORED = ['0123', '1032', '3210', '2301', '0213', '1302', '3120', '2031'];

export function storedCard(orientation: number, width = 96, height = 64) {
  const colours = [...STORED[orientation - 1]].map((place) => COLOURS[Number(place)]);
  return orientation >= 5 ? card(height, width, colours) : card(width, height, colours);
}

export function expectQuarters({ width, height, rgb }, colours = COLOURS, tolerance = 5) {
  const found = [0, 1, 2, 3].map((place) => {
    const [x, y] = [Math.floor(width * (0.25 + (place % 2) / 2)), Math.floor(height * (0.25 + (place >> 1) / 2))];
    return [0, 1, 2].map((channel) => {
      const value = rgb[(y * width + x) * 3 + channel];
      return Math.abs(value - colours[place][channel]) <= tolerance ? colours[place][channel] : value;
    });
  });
  expect(found.join(' | ')).toBe(colours.join(' | '));
}

export async function pixelsOf(input: string | Buffer) {
  const { data, info } = await sharp(input).autoOrient().removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgb: data };
}

/** Call once at the top of a test file. */
export function setUpFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-imaging-'));
  const exiftool = new ExifTool({ maxProcs: 1, useMWG: false });
  afterAll(async () => {
    await exiftool.end();
    rmSync(folder, { recursive: true });
  });
  return {
    folder,
    exiftool,
    save(name: string, contents: Uint8Array | string) {
      writeFileSync(join(folder, name), contents);
      return join(folder, name);
    },
    async tag(path: string, ...assignments: string[]) {
      await exiftool.write(path, {}, { writeArgs: ['-overwrite_original', '-m', ...assignments] });
      return path;
    },
    async read(path: string, options = {}) {
      const photo = await readPhoto(path, folder, options);
      return { ...photo, thumbnail: thumbnailPath(folder, photo.hash) };
    },
    render: (path: string, options = {}) => renderPhoto({ path, outputPath: join(folder, 'rendered.jpg'), ...options }),
  };
}
