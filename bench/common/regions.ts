// The Crop and Pattern protocols.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Engine } from '../../src/main/engine/engine.ts';
import { colourSpread } from '../../src/main/modules/regions/algorithm/delta/descriptors.ts';
import type { Filter } from '../../src/shared/contract/browse.ts';
import type { FeatureSet, Rect, Source } from '../../src/shared/contract/query.ts';
import type { PresetName } from '../../src/shared/contract/regions.ts';
import { type Random, sample, seededRandom } from '../../src/shared/random.ts';
import { intersectionOverUnion, quadrantRect } from '../../src/shared/regions.ts';
import { type Bench, cacheFolder } from './bench.ts';
import { mean, median } from './figures.ts';
import { indexedLibrary, type LabelledPhoto } from './libraries.ts';

export interface Method {
  preset?: PresetName;
  features?: FeatureSet;
}

export interface Crop {
  source: Source;
  original: number;
  rect: Rect;
}

/** The tile fills `quadrant` in the first two of its photos, and lies elsewhere in the others. */
export interface Pattern {
  quadrant: string;
  ids: number[];
  /** A tile of one flat colour cannot be told from the blank areas of other photos. */
  blank: boolean;
}

const HOSTS = 5;
/** The standard deviation, in levels, below which a tile is blank. */
const BLANK = 2;

export const between = (random: Random, low: number, high: number) => low + random() * (high - low);

function inPixels([x, y, width, height]: Rect, photo: LabelledPhoto) {
  const [left, top] = [Math.round(x * photo.width), Math.round(y * photo.height)];
  const length = (fraction: number, start: number, whole: number) =>
    Math.max(1, Math.min(whole - start, Math.round(fraction * whole)));
  return { left, top, width: length(width, left, photo.width), height: length(height, top, photo.height) };
}

export function anywhere(width: number, height: number, random: Random): Rect {
  return [random() * (1 - width), random() * (1 - height), width, height];
}

const open = (photo: LabelledPhoto) => sharp(photo.path, { autoOrient: true }).toColourspace('srgb');

export const cutOut = (photo: LabelledPhoto, rect: Rect) => open(photo).extract(inPixels(rect, photo));

export interface CropKind {
  /** The least and the greatest share of each side. */
  sides?: [number, number];
  grey?: boolean;
  /** Upside down, and so a part of no photo. */
  turned?: boolean;
}

/** By default 30 to 80% of each side, anywhere, resized 0.7 to 1.5 times, up to 10% brighter or darker, as JPEG 70. */
export async function importCrops(
  engine: Engine,
  photos: LabelledPhoto[],
  count: number,
  seed: number,
  { sides = [0.3, 0.8], grey = false, turned = false }: CropKind = {},
): Promise<Crop[]> {
  const random = seededRandom(seed);
  const crops: Crop[] = [];
  for (const photo of sample(photos, count, random)) {
    const rect = anywhere(between(random, ...sides), between(random, ...sides), random);
    const jpeg = await cutOut(photo, rect)
      .resize(Math.round(rect[2] * photo.width * between(random, 0.7, 1.5)))
      .linear(between(random, 0.9, 1.1))
      .greyscale(grey)
      .jpeg({ quality: 70 })
      .toBuffer();
    const file = turned ? await sharp(jpeg).rotate(180).toBuffer() : jpeg;
    const { source } = await engine.call('pictures.import', {
      file: { name: 'crop.jpg', base64: file.toString('base64') },
    });
    crops.push({ source, original: photo.id, rect });
  }
  return crops;
}

/** `shows` gives the real photo whose picture a result has. */
export async function scoreCrops(
  engine: Engine,
  crops: Crop[],
  method: Method,
  filter: Filter = {},
  shows = (id: number) => id,
) {
  const found = [];
  for (const { source, original, rect } of crops) {
    const { matches, good } = await engine.call('search.subimage', { query: { source, ...method }, filter, top: 10 });
    const rank = matches.findIndex(({ id }) => shows(id) === original);
    const matched = matches[rank]?.rect;
    found.push({ rank, good, intersectionOverUnion: matched ? intersectionOverUnion(matched, rect) : 0 });
  }
  return {
    first: mean(found.map(({ rank }) => Number(rank === 0))),
    confirmed: mean(found.map(({ rank, good }) => Number(rank >= 0 && rank < good))),
    wronglyConfirmed: mean(found.map(({ rank, good }) => Number(good > 0 && !(rank >= 0 && rank < good)))),
    inTen: mean(found.map(({ rank }) => Number(rank >= 0))),
    intersectionOverUnion: median(found.map((match) => match.intersectionOverUnion)),
  };
}

/** The host as a JPEG, with parts of other photos stretched over it. */
export async function withPasted(host: LabelledPhoto, tiles: { donor: LabelledPhoto; cut: Rect; at: Rect }[]) {
  const overlays = tiles.map(async ({ donor, cut, at }) => {
    const { left, top, width, height } = inPixels(at, host);
    return { input: await cutOut(donor, cut).resize(width, height, { fit: 'fill' }).png().toBuffer(), left, top };
  });
  return open(host)
    .composite(await Promise.all(overlays))
    .jpeg({ quality: 85 })
    .toBuffer();
}

/** Each tile is a quarter of each side of some photo, and is stretched to the same share of those that it goes into. */
function planPatterns(photos: LabelledPhoto[], count: number, random: Random) {
  const quadrants = [0, 1, 2, 3].flatMap((first) => [0, 1, 2, 3].map((second) => `0${first}${second}`));
  return Array.from({ length: count }, () => {
    const [donor, ...hosts] = sample(photos, 1 + HOSTS, random);
    const [quadrant, other] = sample(quadrants, 2, random);
    const [cut, ...offGrid] = [0, 1, 2].map(() => anywhere(0.25, 0.25, random));
    return {
      donor,
      cut,
      hosts,
      quadrant,
      rects: [...[quadrant, quadrant, other].map(quadrantRect), ...offGrid],
    };
  });
}

/** The folder's photos and, beside them, copies with tiles pasted in. `unpasted` keeps a search to the former. */
export async function libraryWithPatterns({ folder, seed, features }: Bench, count: number) {
  await using plain = await indexedLibrary(folder);
  const plans = planPatterns(plain.photos, count, seededRandom(seed));
  const pasted = cacheFolder('patterns', folder, seed, count);
  const pathOf = (pattern: number, host: number) => join(pasted, `${pattern}-${host}.jpg`);
  if (!existsSync(pathOf(count - 1, HOSTS - 1))) {
    rmSync(pasted, { recursive: true, force: true });
    mkdirSync(pasted, { recursive: true });
    for (const [pattern, { donor, cut, hosts, rects }] of plans.entries()) {
      for (const [index, host] of hosts.entries()) {
        writeFileSync(pathOf(pattern, index), await withPasted(host, [{ donor, cut, at: rects[index] }]));
      }
    }
  }

  const library = await indexedLibrary([folder, pasted], features);
  const idOf = new Map(library.photos.map(({ path, id }) => [path, id]));
  const patterns: Pattern[] = [];
  for (const [pattern, { donor, cut, quadrant, hosts }] of plans.entries()) {
    const rgb = await cutOut(donor, cut).removeAlpha().raw().toBuffer();
    const blank = colourSpread({ width: rgb.length / 3, height: 1, rgb }) < BLANK;
    patterns.push({ quadrant, blank, ids: hosts.map((_, host) => idOf.get(pathOf(pattern, host)) as number) });
  }
  const originals = library.photos.filter(({ path }) => !path.startsWith(pasted));
  const unpasted: Filter = { folder: { id: originals[0].folder.id } };
  return { ...library, patterns, originals, unpasted };
}

export function patternQuery({ quadrant, ids }: Pattern) {
  return { source: { photoId: ids[0] }, region: { quadrants: { [quadrant]: 1 } } };
}

export async function scorePatterns(engine: Engine, patterns: Pattern[], method: Method) {
  const [inPlace, recall]: number[][] = [[], []];
  for (const pattern of patterns) {
    const search = async (anywhere: boolean) =>
      (await engine.call('search.pattern', { query: { ...patternQuery(pattern), ...method, anywhere }, top: 10 }))
        .matches;
    inPlace.push(Number((await search(false))[0]?.id === pattern.ids[1]));
    recall.push((await search(true)).filter(({ id }) => pattern.ids.includes(id)).length / (HOSTS - 1));
  }
  return { inPlace: mean(inPlace), recall: mean(recall) };
}
