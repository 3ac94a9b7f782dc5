// Small files whose metadata is easily misread, through a real engine.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeLibrary } from '../support/library.ts';
import { pixelsOf } from './card.ts';

const cases = join(process.env.TESSERA_PHOTOS ?? '', '..', 'cases');
const isThere = Boolean(process.env.TESSERA_PHOTOS) && existsSync(cases);
const answers = isThere ? JSON.parse(readFileSync(join(cases, 'expected.json'), 'utf8')) : {};
const answersFor = (part: string): [string, any][] => Object.entries(answers[part] ?? {});

function redCornerOf({ width, height, rgb }) {
  const redness = [0, 1, 2, 3].map((place) => {
    const [x, y] = [Math.floor(width * (0.25 + (place % 2) / 2)), Math.floor(height * (0.25 + (place >> 1) / 2))];
    const [red, green, blue] = rgb.subarray((y * width + x) * 3);
    return red - green - blue;
  });
  return ['top left', 'top right', 'bottom left', 'bottom right'][redness.indexOf(Math.max(...redness))];
}

describe.skipIf(!isThere)('the folder `cases` beside TESSERA_PHOTOS', () => {
  let library: ReturnType<typeof makeLibrary>;
  beforeAll(async () => {
    library = makeLibrary();
    cpSync(cases, library.photos, { recursive: true });
    await library.index();
  });
  afterAll(() => library.dispose());

  test.each(answersFor('photos'))('%s', async (name, { takenAtDay, redCorner, tags, ...fields }) => {
    const photo = (await library.list())[name];
    expect(photo).toMatchObject(fields);
    if (tags) expect(photo.tags.map(({ path }) => path)).toEqual(tags);
    if (takenAtDay) expect(photo.takenAt.slice(0, 10)).toBe(takenAtDay);
    if (redCorner) expect(redCornerOf(await pixelsOf(photo.thumbnail))).toBe(redCorner);
  });

  test.each(answersFor('textSearches'))('typing %s', async (text, names) => {
    expect(await library.names({ text })).toEqual(names);
  });

  test.each(answersFor('newestFirst'))('the order of %s', async (subpath, names) => {
    const [{ id }] = await library.call('folders.list', {});
    const photos = await library.list({ folder: { id, subpath } });
    expect(Object.values(photos).map(({ name }) => name)).toEqual(names);
  });
});
