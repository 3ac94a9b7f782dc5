import { describe, expect, test } from 'vitest';
import { REGIONS_BYTES } from '../../../src/main/compute/embedding/segments.ts';
import { scopeOfIds } from '../../../src/main/library/scopes.ts';
import { patternOf } from '../../../src/main/modules/regions/algorithm/pattern.ts';
import { matchMeaning } from '../../../src/main/modules/regions/meaning.ts';
import { StoreCache } from '../../../src/main/modules/storeCache.ts';
import type { Rect } from '../../../src/shared/contract/query.ts';
import { seededRandom } from '../../../src/shared/random.ts';
import { intersectionOverUnion, WHOLE } from '../../../src/shared/regions.ts';
import { drawThing } from '../../support/drawnThings.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { giveModel, hasModel, modelsFolder } from '../../support/model.ts';

describe.skipIf(!hasModel)('with the subject model', () => {
  test('a box round a flower finds one of another colour and size before a house of its own colours', async () => {
    const library = temporaryLibrary();
    const [here, there]: Rect[] = [
      [0.05, 0.05, 0.5, 0.5],
      [0.6, 0.55, 0.35, 0.35],
    ];
    await drawThing(library.at('query.jpg'), 'flower', '#e33', '#9c9', here);
    await drawThing(library.at('house.jpg'), 'house', '#e33', '#9c9', here);
    await drawThing(library.at('flower.jpg'), 'flower', '#fff', '#47b', there);
    giveModel(library.libraryFolder);
    await library.index('learned');

    const query = { source: { photoId: await library.id('query.jpg') }, region: { rect: here }, anywhere: true };
    const { matches, features } = await library.call('search.pattern', { query });
    expect([features, matches[0].id]).toEqual(['learned', await library.id('flower.jpg')]);
    expect(intersectionOverUnion(matches[0].rect!, there)).toBeGreaterThan(0.4);

    const rough = [{ photoId: matches[0].id, rect: [0.55, 0.5, 0.4, 0.45] as Rect }];
    const [close] = await library.call('regions.outline', { query, matches: rough });
    expect(intersectionOverUnion(close, there)).toBeGreaterThan(0.7);

    const { rects, side, cells } = await library.call('regions.objects', { source: { photoId: matches[0].id } });
    const objectAt = (x: number, y: number) => cells[Math.floor(y * side) * side + Math.floor(x * side)];
    expect(intersectionOverUnion(rects[objectAt(0.78, 0.62) - 1], there)).toBeGreaterThan(0.5);

    const path = await drawThing(`${library.base}/outside.jpg`, 'house', '#fff', '#47b', [0.02, 0.02, 0.96, 0.96]);
    const { source } = await library.call('pictures.import', { file: { path } });
    expect((await library.call('search.subimage', { query: { source } })).matches[0].id).toBe(
      await library.id('house.jpg'),
    );

    await library.call('models.remove', {});
    expect((await library.call('search.pattern', { query })).features).toBe('classic');
    await expect(library.call('regions.objects', { source })).rejects.toMatchObject({ code: 'model-missing' });
  });

  test('a liked area counts from the first search of a library so large that the store’s memory then grows', async () => {
    const random = seededRandom(1);
    const descriptors = Array.from({ length: 5 }, () =>
      Uint8Array.from({ length: REGIONS_BYTES }, () => 256 * random()),
    );
    const ids = Array.from({ length: 20_000 }, (_, index) => index + 1);
    const cache = new StoreCache({
      follow(_, store) {
        for (const id of ids) store.set(id, descriptors[id % descriptors.length]);
        return async () => store;
      },
    });
    const context = {
      libraryPaths: { models: modelsFolder },
      descriptors: { exists: () => true, of: async () => descriptors[0] },
      shared: () => cache,
      scopeOf: () => scopeOfIds(ids),
    } as never;
    const picture = { key: '', name: '', thumbnail: '', width: 100, height: 100 };
    const like = [{ photoId: 1, rect: WHOLE }];
    const search = () => matchMeaning(context, { picture, pattern: patternOf(picture), anywhere: true, like });
    const [first, second] = [await search(), await search()];
    expect(first!.target).toEqual(second!.target);
  });
});
