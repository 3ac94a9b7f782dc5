import { existsSync } from 'node:fs';
import type { Client } from '../../../shared/contract/index.ts';
import type { Region, Source } from '../../../shared/contract/query.ts';
import type { Example } from '../../../shared/contract/similar.ts';
import { absolutePath, parseQuadrants, parseRect } from './values.ts';

export interface ImageArgument {
  path: string;
  region?: Region;
}

/** `photo.jpg`, `photo.jpg@0.1,0.2,0.5,0.4` or `photo.jpg@00=0.9,01=0.1`. */
export function parseImage(text: string): ImageArgument {
  const [, path, area] = /^(.+)@([\d.,=]+)$/s.exec(text) ?? [];
  if (!area || existsSync(text)) return { path: absolutePath(text) };
  const isQuadrants = area.split(',').every((part) => /^0\d|=/.test(part));
  return {
    path: absolutePath(path),
    region: isQuadrants ? { quadrants: parseQuadrants(area) } : { rect: parseRect(area) },
  };
}

export async function sourceOf(engine: Client, path: string): Promise<Source> {
  return (await engine.call('pictures.import', { file: { path } })).source;
}

export async function toExamples(engine: Client, images: ImageArgument[] = [], phrases: string[] = []) {
  const examples: Example[] = [];
  for (const { path, region } of images) examples.push({ source: await sourceOf(engine, path), region });
  return [...examples, ...phrases.map((phrase) => ({ phrase }))];
}
