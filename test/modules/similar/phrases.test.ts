import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dot, toUnitLength } from '../../../src/main/compute/embedding/vector.ts';
import { readThumbnail } from '../../../src/main/media/thumbnail.ts';
import { embedPhrase } from '../../../src/main/models/phrases.ts';
import { prepare } from '../../../src/main/models/prepare.ts';
import { embedPicture } from '../../../src/main/models/runtime.ts';
import { publishTinySiglip } from '../../models/tinySiglip.ts';
import { makeLibrary, temporaryLibrary } from '../../support/library.ts';
import { hasModel } from '../../support/model.ts';

test('without the model, a phrase is refused with the way to get it', async () => {
  await expect(
    temporaryLibrary().call('search.examples', { query: { like: [{ phrase: 'a red bus' }] } }),
  ).rejects.toMatchObject({ code: 'model-missing', message: expect.stringContaining('tessera model install words') });
});

// The subject model is not used here, but having it shows that the runtime loads.
describe.skipIf(!hasModel)('with tiny random weights', () => {
  const library = makeLibrary();
  const models = join(library.libraryFolder, 'models');
  const search = (query, more = {}) => library.call('search.examples', { query, ...more });
  const order = async (query, more = {}) => (await search(query, more)).matches.map(({ id }) => id);
  const like = [{ phrase: 'Red bus' }];

  beforeAll(async () => {
    publishTinySiglip(join(library.base, 'published'));
    prepare({ model: 'words', from: join(library.base, 'published'), to: join(models, 'words') });
    for (let seed = 1; seed <= 8; seed++) await library.write(`${seed}.jpg`, { seed, hue: 45 * seed });
    await library.index();
  });
  afterAll(() => library.dispose());

  test('photos come in the order of their cosines with the phrase', async () => {
    const phrase = toUnitLength(await embedPhrase(models, 'red bus'));
    const cosines = new Map();
    for (const { id, thumbnail } of Object.values(await library.list())) {
      cosines.set(id, dot(phrase, toUnitLength(await embedPicture(models, 'words', await readThumbnail(thumbnail)))));
    }
    const found = (await order({ like })).map((id) => cosines.get(id));
    expect(found).toHaveLength(8);
    expect(found[0] - found[7]).toBeGreaterThan(0.05);
    for (let rank = 1; rank < 8; rank++) expect(found[rank]).toBeLessThan(found[rank - 1] + 0.01);
  });

  test('a filter narrows a phrase', async () => {
    expect(await order({ like }, { filter: { text: '3' } })).toEqual([await library.id('3.jpg')]);
  });

  test('a phrase goes in any tray', async () => {
    const photo = { source: { photoId: await library.id('1.jpg') } };
    for (const query of [
      { like: [photo, ...like] },
      { like: [photo], unlike: like },
      { like: [photo], neutral: like },
    ]) {
      expect((await search(query)).matches.filter(({ distance }) => distance >= 0)).toHaveLength(7);
    }
  });

  test('a tag that is taught a phrase ranks as the phrase does, and goes on from the answers', async () => {
    const { id: tagId } = await library.call('suggestions.teach', { tag: 'Bus', like });
    const suggested = async () => (await library.call('suggestions.forTag', { tagId })).matches.map(({ id }) => id);
    const [first, second, ...others] = await order({ like });
    expect((await suggested()).slice(0, 2)).toEqual([first, second]);
    await library.call('suggestions.answer', { tagId, yes: [first], no: [second] });
    expect(new Set(await suggested())).toEqual(new Set(others));
  });

  test('a phrase may be longer than the model reads, but must have a word that it knows', async () => {
    expect(await order({ like: [{ phrase: 'dog '.repeat(70) }] })).toHaveLength(8);
    await expect(search({ like: [{ phrase: '???' }] })).rejects.toMatchObject({ code: 'invalid-input' });
  });

  test('a search says how many photos the model has not seen', async () => {
    await library.write('new.jpg', { seed: 20 });
    await library.index('classic');
    expect((await search({ like })).notes).toContain('Words cannot find 1 photo that the model has not seen yet.');
    await library.index();
    expect(await search({ like })).toMatchObject({ notes: [], matches: { length: 9 } });
  });
});
