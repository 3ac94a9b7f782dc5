// Pictures for tests, drawn from a seed.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import sharp from 'sharp';
import { seededRandom } from '../../src/shared/random.ts';

export interface Drawing {
  seed?: number;
  width?: number;
  height?: number;
  /** Pictures with a hue near each other's look alike. Without one, the seed picks it. */
  hue?: number;
}

/** A scene of random shapes, different for each seed and with enough detail for every search. */
export function drawScene({ seed = 1, width = 240, height = 160, hue }: Drawing = {}) {
  const random = seededRandom(seed);
  const base = hue ?? random() * 360;
  const spread = hue === undefined ? 360 : 30;
  const colour = () =>
    `hsl(${(base + 360 + (random() - 0.5) * spread) % 360}, ${40 + random() * 55}%, ${20 + random() * 60}%)`;
  const shapes = Array.from({ length: 40 }, (_, index) => {
    const [x, y, size] = [random() * width, random() * height, (random() * 0.25 + 0.04) * Math.min(width, height)];
    return index % 2
      ? `<circle cx="${x}" cy="${y}" r="${size / 1.5}" fill="${colour()}"/>`
      : `<rect x="${x - size}" y="${y - size / 2}" width="${size * 2}" height="${size}" fill="${colour()}"/>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="${colour()}"/>${shapes.join('')}</svg>`;
  return sharp(Buffer.from(svg)).removeAlpha();
}

export function writeFile(path: string, bytes: string | Uint8Array) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

/** Writes a JPEG, and returns its path. `takenAt` reads `2024-06-01T14:03:00`. */
export async function writePhoto(path: string, drawing: Drawing & { takenAt?: string; camera?: string } = {}) {
  const { takenAt, camera } = drawing;
  const scene = drawScene(drawing);
  if (takenAt || camera) {
    scene.withExif({
      IFD0: camera ? { Model: camera } : {},
      IFD2: takenAt ? { DateTimeOriginal: takenAt.replaceAll('-', ':').replace('T', ' ') } : {},
    });
  }
  return writeFile(path, await scene.jpeg({ quality: 90 }).toBuffer());
}
