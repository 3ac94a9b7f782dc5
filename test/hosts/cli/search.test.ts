import { copyFileSync } from 'node:fs';
import { basename } from 'node:path';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { writePhoto } from '../../support/pictures.ts';
import { setUpCli } from './conversation.ts';

const { at, run, ask } = setUpCli();
const HUES = { red: 0, green: 120, blue: 230 };
const photo = (name: string) => `photos/${name.replace(/\d/, '')}/${name}.jpg`;
const names = ({ results }) => results.map(({ path }) => basename(path, '.jpg'));
const near = (numbers: number[]) => numbers.map((value) => expect.closeTo(value, 1));

beforeAll(async () => {
  for (const [colour, hue] of Object.entries(HUES)) {
    for (const index of [1, 2, 3, 4]) {
      await writePhoto(at(photo(colour + index)), { seed: hue + index, hue, width: 480, height: 320 });
    }
  }
  await sharp(at(photo('blue2')))
    .extract({ left: 120, top: 80, width: 288, height: 192 })
    .toFile(at('crop.png'));
  await sharp(at(photo('green3')))
    .resize(400)
    .toFile(at('small.png'));
  await ask('index', 'photos', '--features', 'classic');
});

test('similar gives the documented shape, nearest first and without the example', async () => {
  const answer = await ask('similar', photo('red1'), '--top', '50');
  expect(answer).toEqual({
    results: Array(11).fill({ path: expect.stringContaining(at('photos')), distance: expect.any(Number) }),
    good: expect.any(Number),
    ms: expect.any(Number),
  });
  const distances = answer.results.map(({ distance }) => distance);
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  expect(names(answer).slice(0, 3).sort()).toEqual(['red2', 'red3', 'red4']);
});

test('an example may lie outside the library, or be a region', async () => {
  expect(names(await ask('similar', 'small.png', '--top', '1', '--features', 'paper'))).toEqual(['green3']);
  for (const region of ['0.1,0.1,0.8,0.8', '00=2,01,02']) {
    expect(names(await ask('search', '--like', `${photo('blue1')}@${region}`, '--top', '1'))[0]).toMatch(/blue/);
  }
});

test.each(['auto', 'paper', 'imagegrouper'])('search takes repeated groups under %s', async (metric) => {
  const groups = ['--like', photo('red1'), photo('red2'), '--unlike', photo('blue1'), '--like', photo('red3')];
  const answer = await ask('search', ...groups, '--neutral', photo('green1'), '--metric', metric);
  expect(answer.results).toHaveLength(7);
  expect(names(answer)).toContain('red4');
  expect(answer.weights.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1);
});

test('--off takes a quality out, and people see what matters', async () => {
  const query = ['search', '--like', photo('red1'), '--off', 'hue,fine-texture'];
  const off = (await ask(...query)).weights.filter((weight) => weight.off);
  expect(off).toMatchObject([
    { quality: 'hue', weight: 0 },
    { quality: 'fineTexture', weight: 0 },
  ]);
  expect((await run(...query)).stdout).toMatch(/What matters\n.*fine texture +░+ +off.*red\d\.jpg/s);
});

test('a search without a whole photo has no weights to show', async () => {
  const query = ['search', '--like', `${photo('red1')}@00`];
  expect((await ask(...query)).weights).toEqual([]);
  expect((await run(...query)).stdout).not.toContain('What matters');
});

test('layout, pattern and subimage find the source', async () => {
  expect(names(await ask('layout', 'small.png', '--preset', 'jomier'))[0]).toBe('green3');
  const inPlace = await ask('pattern', 'small.png', '--quadrants', '00=0.9,01=0.1');
  expect(inPlace.results[0]).toMatchObject({ path: at(photo('green3')), rect: near([0, 0, 1, 0.5]) });
  const anywhere = await ask('pattern', 'crop.png', '--rect', '0,0,1,1', '--anywhere');
  expect(names(anywhere)[0]).toBe('blue2');
  const contained = await ask('subimage', 'crop.png');
  expect(contained.results[0]).toMatchObject({ path: at(photo('blue2')), rect: near([0.25, 0.25, 0.6, 0.6]) });
});

test.each([['similar'], ['layout'], ['subimage'], ['pattern', '--quadrants', '00']])(
  'a filter narrows %s before the best are chosen',
  async (...command) => {
    const answer = await ask(...command, photo('red1'), '--folder', 'photos/blue', '--top', '3');
    expect(names(answer)).toEqual(Array(3).fill(expect.stringMatching(/blue/)));
  },
);

test('a saved search picks up new photos, and duplicates reports the copy', async () => {
  await ask('similar', photo('green1'), '--save', 'Greens');
  expect((await ask('similar', photo('red1'), '--save', 'greens')).error).toContain('already saved');
  copyFileSync(at(photo('green1')), at('photos/twin.jpg'));
  await ask('index');

  expect(await ask('saved', 'list')).toEqual({ searches: [{ name: 'Greens', kind: 'examples' }] });
  expect(names(await ask('saved', 'run', 'Greens', '--top', '1'))).toEqual(['twin']);
  expect(await ask('saved', 'delete', 'Greens')).toEqual({ changed: 1 });
  const { groups } = await ask('duplicates', '--kind', 'exact');
  expect(groups).toEqual([
    {
      kind: 'exact',
      paths: expect.arrayContaining([at(photo('green1')), at('photos/twin.jpg')]),
      spare: [groups[0].paths[1]],
    },
  ]);

  await sharp(at(photo('red1')))
    .resize(160)
    .toFile(at('photos/small.jpg'));
  await sharp(at(photo('red1')))
    .flop()
    .toFile(at('photos/red1 mirrored.jpg'));
  await ask('index');
  expect((await ask('duplicates', '--kind', 'copy')).groups).toEqual([
    {
      kind: 'copy',
      paths: [photo('red1'), 'photos/red1 mirrored.jpg', 'photos/small.jpg'].map((name) => at(name)),
      spare: [at('photos/small.jpg')],
    },
  ]);
});
