import { describe, expect, test } from 'vitest';
import type { Rect } from '../../../src/shared/contract/query.ts';
import { drawThing } from '../../support/drawnThings.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { giveModel, hasModel } from '../../support/model.ts';

describe.skipIf(!hasModel)('with the subject model', () => {
  test('a placed flower finds one of other colours on that side, and not a house of its own colours', async () => {
    const library = temporaryLibrary();
    const [cut, left, right]: Rect[] = [0.3, 0.03, 0.55].map((x) => [x, 0.3, 0.42, 0.42]);
    await drawThing(library.at('query.jpg'), 'flower', '#e33', '#9c9', cut);
    await drawThing(library.at('house.jpg'), 'house', '#e33', '#9c9', left);
    await drawThing(library.at('left.jpg'), 'flower', '#fff', '#47b', left);
    await drawThing(library.at('right.jpg'), 'flower', '#fff', '#47b', right);
    giveModel(library.libraryFolder);
    await library.index('learned');

    const source = { photoId: await library.id('query.jpg') };
    for (const [name, at] of Object.entries({ 'left.jpg': left, 'right.jpg': right })) {
      const { matches, features } = await library.call('search.canvas', {
        query: { parts: [{ source, rect: cut, at }] },
      });
      expect([features, matches[0].id]).toEqual(['learned', await library.id(name)]);
    }
  });
});
