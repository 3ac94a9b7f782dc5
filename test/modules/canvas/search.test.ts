import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { CanvasPart } from '../../../src/shared/contract/canvas.ts';
import type { Rect, Results } from '../../../src/shared/contract/query.ts';
import { intersectionOverUnion } from '../../../src/shared/regions.ts';
import { runCli } from '../../support/cli.ts';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { BLUE, blocks, CUT, LEFT, RED, RIGHT, writeScenes, YELLOW } from './scenes.ts';

const library = makeLibrary();
const names = new Map<number, string>();
let dog: CanvasPart;
let sea: CanvasPart;

beforeAll(async () => {
  await writeScenes(library.photos);
  await library.index();
  for (const [name, { id }] of Object.entries(await library.list())) names.set(id, name.replace(/\..*/, ''));
  dog = { source: { photoId: await library.id('dog.jpg') }, rect: CUT, at: LEFT };
  sea = { source: { photoId: await library.id('sea.jpg') }, rect: CUT, at: RIGHT };
});
afterAll(() => library.dispose());

const namesOf = ({ matches }: Results) => matches.map(({ id }) => names.get(id));
const goodOf = (results: Results) => namesOf(results).slice(0, results.good);
const greysIn = (results: Results) => namesOf(results).filter((name) => name?.startsWith('grey'));
const byColours = (...colours: { colour: string; share?: number }[]) =>
  library.call('search.colour', { query: { colours } });
const byCanvas = (...parts: CanvasPart[]) => library.call('search.canvas', { query: { parts } });

let files = 0;
const outside = (bytes: Buffer) => writeFile(join(library.base, `${files++}.png`), bytes);
const painted = async (...rects: Parameters<typeof blocks>) =>
  library.call('canvas.readSketch', { path: outside(await blocks(...rects)) });

test('a colour finds the photos with most of it, and shares choose between them', async () => {
  const yellow = await byColours({ colour: YELLOW });
  expect(namesOf(yellow)[0]).toBe('field');
  expect(goodOf(yellow)).toEqual(expect.arrayContaining(['beach', 'upside-down']));
  expect(goodOf(yellow)).not.toContain('boat');
  const mix = async (share: number) => namesOf(await byColours({ colour: YELLOW, share }, { colour: BLUE }))[0];
  expect([await mix(0.85), await mix(0.15)]).toEqual(['field', 'lake']);
  expect(['beach', 'upside-down']).toContain(await mix(0.5));
  expect(namesOf(await byColours({ colour: YELLOW, share: 0.5 }, { colour: YELLOW, share: 0.5 }))[0]).toBe('field');
  expect(namesOf(await byColours({ colour: '#c0c0c0' }))[0]).toBe('grey-0');
});

test.each([YELLOW, '#ffff00', '#e0dca8'])('no search by look finds black-and-white photos for %s', async (colour) => {
  const part = await painted([colour, 0, 0, 100, 100]);
  expect(greysIn(await byColours({ colour }))).toEqual([]);
  expect(greysIn(await byCanvas(part))).toEqual([]);
  expect(greysIn(await byCanvas({ ...part, anywhere: true }))).toEqual([]);

  const path = outside(await blocks([colour, 0, 0, 100, 100]));
  const { source } = await library.call('pictures.import', { file: { path } });
  const region = { rect: CUT };
  const byLook = [
    await library.call('search.examples', { query: { like: [{ source }] } }),
    await library.call('search.examples', { query: { like: [{ source }], features: 'paper', metric: 'paper' } }),
    await library.call('search.examples', { query: { like: [{ source, region }] } }),
    await library.call('search.layout', { query: { source } }),
    await library.call('search.pattern', { query: { source, region } }),
    await library.call('search.pattern', { query: { source, region, anywhere: true } }),
    await byCanvas({ source, rect: CUT, at: LEFT }),
  ];
  for (const results of byLook) {
    expect(results.matches.length).toBeGreaterThan(10);
    expect(greysIn(results)).toEqual([]);
  }
  const withoutColour = { like: [{ source }], off: ['hue' as const, 'saturation' as const] };
  expect(greysIn(await library.call('search.examples', { query: withoutColour }))).toHaveLength(3);
});

test('a photo that is edited from black and white to colour, or back, is searched as it is now', async () => {
  const own = temporaryLibrary();
  const part = await painted([YELLOW, 0, 0, 100, 100]);
  const found = async (colour: string) => {
    writeFile(own.at('edited.png'), await blocks([colour, 0, 0, 100, 100]));
    await own.index();
    return (await own.call('search.canvas', { query: { parts: [part] } })).matches.length;
  };
  expect([await found('#c4c4c4'), await found(YELLOW), await found('#909090')]).toEqual([0, 1, 0]);
});

test('a small thing is no plain colour, though its cells of the mosaic are', async () => {
  const stripes = [0, 1, 2, 3].map((at): Parameters<typeof blocks>[0] => ['#000', 50 + at * 3.125, 50, 1.25, 12.5]);
  const path = outside(await blocks([YELLOW, 0, 0, 100, 100], ...stripes));
  const { source } = await library.call('pictures.import', { file: { path } });
  const greysFor = async (rect: Rect) =>
    greysIn(await library.call('search.pattern', { query: { source, region: { rect }, anywhere: true } }));
  expect(await greysFor([0.5, 0.5, 0.125, 0.125])).toHaveLength(3);
  expect(await greysFor([0.125, 0.125, 0.125, 0.125])).toEqual([]);
});

test('a sketch finds its layout, and its transparent parts do not count', async () => {
  const top = await byCanvas(await painted([YELLOW, 0, 0, 100, 40]));
  expect(goodOf(top)[0]).toBe('upside-down');
  expect(goodOf(top)).not.toContain('lake');
  // Flattened on white, this one would find the greys.
  expect(namesOf(await byCanvas(await painted([RED, 60, 50, 30, 35])))[0]).toBe('boat');
});

test('paint can be moved, weighted, or let lie anywhere', async () => {
  const red = await painted([RED, 0, 0, 30, 35]);
  const blue = await painted([BLUE, 35, 0, 65, 45]);
  expect(goodOf(await byCanvas(red, blue))).not.toContain('boat');
  expect(goodOf(await byCanvas({ ...red, at: [0.65, 0.55, 0.3, 0.35] }, blue))[0]).toBe('boat');
  const anywhere = await byCanvas({ ...red, anywhere: true }, blue);
  expect(goodOf(anywhere)[0]).toBe('boat');
  expect(intersectionOverUnion(anywhere.matches[0].rects![0], [0.65, 0.55, 0.3, 0.35])).toBeGreaterThan(0.7);

  const [left, right] = [await painted([YELLOW, 0, 20, 45, 80]), await painted([BLUE, 55, 20, 45, 60])];
  expect(namesOf(await byCanvas({ ...left, weight: 20 }, right))[0]).toBe('field');
  expect(['lake', 'boat']).toContain(namesOf(await byCanvas(left, { ...right, weight: 20 }))[0]);
});

test('two parts find the photo that holds both as placed, and are outlined there', async () => {
  const results = await byCanvas(dog, sea);
  expect(goodOf(results)).toEqual(['both']);
  expect(namesOf(results)).not.toContain('dog');
  for (const [index, rect] of [LEFT, RIGHT].entries()) {
    expect(intersectionOverUnion(results.matches[0].rects![index], rect)).toBeGreaterThan(0.8);
  }
  const distances = results.matches.map(({ distance }) => distance);
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  expect(goodOf(await byCanvas({ ...dog, at: RIGHT }, { ...sea, at: LEFT }))).toEqual(['swapped']);
  const roughly: Rect[] = [
    [0, 0.32, 0.44, 0.55],
    [0.62, 0.2, 0.36, 0.46],
  ];
  expect(namesOf(await byCanvas({ ...dog, at: roughly[0] }, { ...sea, at: roughly[1] }))[0]).toBe('both');
});

test('a part may lie anywhere, and a light one may be missing', async () => {
  const loose = await byCanvas({ ...dog, anywhere: true }, { ...sea, anywhere: true });
  expect(goodOf(loose).sort()).toEqual(['both', 'swapped']);
  expect(goodOf(await byCanvas({ ...dog, weight: 4 }, { ...sea, weight: 0.25 }))).toEqual(['both', 'only-dog']);
});

test('a filter narrows them, and they are saved like any search', async () => {
  const filter = { text: 'only' };
  const query = { parts: [dog, await painted([BLUE, 0, 0, 100, 20])] };
  expect(namesOf(await library.call('search.canvas', { query, filter }))).toEqual(['only-dog', 'only-sea']);
  await library.call('searches.save', { name: 'Dog', search: { kind: 'canvas', query }, filter });
  expect(await library.call('searches.list', {})).toMatchObject([{ search: { kind: 'canvas', query }, filter }]);
});

test('what cannot be searched for says what to do', async () => {
  await expect(byCanvas()).rejects.toThrow('The canvas is empty. Paint');
  await expect(byColours()).rejects.toThrow('Pick at least one');
  await expect(byColours({ colour: 'yellow' })).rejects.toThrow('such as #e6c81e');
  await expect(byCanvas({ ...dog, rect: [0, 0, 0.01, 0.5] })).rejects.toThrow(
    'dog.jpg is too small to search for. Make',
  );
  await expect(byCanvas({ ...dog, at: [1, 1, 0, 0] })).rejects.toThrow('too small');
  await expect(byCanvas(await painted([RED, 0, 0, 1, 1]))).rejects.toThrow('Paint a larger area');
  await expect(painted()).rejects.toThrow('is empty. Paint some colours');
});

test('paint that cannot count beside other parts says so', async () => {
  const [speck, hidden] = [await painted([RED, 90, 0, 1, 1]), await painted([RED, 15, 40, 20, 20])];
  for (const part of [speck, { ...speck, anywhere: true }, hidden]) {
    expect((await byCanvas(part, dog)).notes).toEqual([expect.stringContaining('Paint a larger area')]);
  }
  expect((await byCanvas({ ...hidden, anywhere: true }, dog)).notes).toEqual([]);
});

test('a sketch may be grey, or have 16 bits', async () => {
  const bar = sharp(await blocks(['#808080', 0, 0, 100, 50]));
  for (const space of ['b-w', 'rgb16', 'grey16']) {
    const path = outside(await bar.clone().toColourspace(space).png().toBuffer());
    const { paint, rect } = await library.call('canvas.readSketch', { path });
    expect([...Buffer.from(paint, 'base64').subarray(0, 4)], space).toEqual([128, 128, 128, 255]);
    expect(rect[3], space).toBeCloseTo(0.5, 1);
  }
});

test('a sketch is read upright', async () => {
  const stored = sharp(await blocks([YELLOW, 0, 0, 100, 50], [BLUE, 0, 50, 100, 50])).rotate(270);
  const path = outside(await stored.withMetadata({ orientation: 6 }).jpeg().toBuffer());
  expect(namesOf(await byCanvas(await library.call('canvas.readSketch', { path })))[0]).toBe('upside-down');
});

test('the command line has colour, sketch and compose', async () => {
  const [from, left, right] = [CUT, LEFT, RIGHT].map(String);
  const lines = [
    ['colour', 'E6C81E=15%', BLUE],
    ['sketch', outside(await blocks([YELLOW, 0, 0, 100, 40]))],
    ['compose', `dog.jpg@${from}=${right}`, `sea.jpg@${from}=${left}`],
    ['compose', `dog.jpg@${from}=${left}`, `sea.jpg@${from}`],
    ['colour', 'yellow'],
    ['colour', `${YELLOW}=lots`],
    ['colour', ...Array(6).fill(YELLOW)],
    ['compose', 'dog.jpg@0,0,2'],
  ];
  const input = lines.map((line) => JSON.stringify(line)).join('\n');
  const { stdout } = await runCli(['--library', library.libraryFolder, 'batch'], { cwd: library.photos, input });
  const answers = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(answers.slice(0, 4).map(({ results }) => results[0].path)).toEqual(
    ['lake.png', 'upside-down.png', 'swapped.png', 'both.png'].map(library.at),
  );
  expect(answers[2].good).toBe(1);
  expect(answers[2].results[0].rects).toHaveLength(2);
  const messages = ['six hexadecimal digits', 'Give a share above 0', 'up to 5 colours', 'A rectangle is X,Y,W,H'];
  for (const [index, message] of messages.entries()) expect(JSON.stringify(answers[4 + index])).toContain(message);
});
