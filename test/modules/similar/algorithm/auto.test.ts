import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rankAutomatically } from '../../../../src/main/modules/similar/algorithm/ranking/auto.ts';
import { rankByImageGrouper } from '../../../../src/main/modules/similar/algorithm/ranking/imageGrouper.ts';
import { rankByPaper } from '../../../../src/main/modules/similar/algorithm/ranking/paper.ts';
import { seededRandom } from '../../../../src/shared/random.ts';
import { libraryOf } from './library.ts';

const QUALITIES = ['hue', 'edges'].flatMap((quality) => new Array(12).fill(quality));
const [SHAPES, COLOURS, EACH] = [5, 5, 20];

/** Twenty photos of every shape in every colour. The first shape's photos vary least. */
function catalogue() {
  const random = seededRandom(3);
  const [colours, shapes] = [COLOURS, SHAPES].map((length) =>
    Array.from({ length }, () => Array.from({ length: 12 }, () => 40 + 170 * random())),
  );
  const rows = shapes.flatMap((shape, which) =>
    colours.flatMap((colour) =>
      Array.from({ length: EACH }, () =>
        [...colour, ...shape].map((value) => value + (random() - 0.5) * (which === 0 ? 25 : 70)),
      ),
    ),
  );
  return { rows, ...libraryOf(rows, QUALITIES) };
}

const photo = (shape, colour, which = 0) => 1 + (shape * COLOURS + colour) * EACH + which;
const shapeOf = (id) => Math.floor((id - 1) / EACH / COLOURS);
const colourOf = (id) => Math.floor((id - 1) / EACH) % COLOURS;
const library = catalogue();
const auto = (query) => library.rank(rankAutomatically, query);

describe('auto', () => {
  test('one negative pushes its like down, and leaves the right photos first', () => {
    const positive = [photo(1, 0), photo(1, 0, 1)];
    const wrong = auto({ positive }).ids[EACH - 2];
    const isLikeWrong = (id) => id !== wrong && shapeOf(id) === shapeOf(wrong) && colourOf(id) === colourOf(wrong);
    const meanRank = ({ ids }) => ids.reduce((sum, id, rank) => sum + (isLikeWrong(id) ? rank : 0), 0) / (EACH - 1);
    const refined = auto({ positive, negative: [wrong] });
    expect(meanRank(refined)).toBeGreaterThan(meanRank(auto({ positive })) + EACH / 2);
    expect(refined.ids.slice(0, EACH - 2).every((id) => shapeOf(id) === 1 && colourOf(id) === 0)).toBe(true);
  });

  test('what one neutral shares with the positives counts for less, and its like is neither sought nor avoided', () => {
    const positive = [photo(0, 0)];
    const [plain, unsure] = [auto({ positive }), auto({ positive, neutral: [photo(3, 0)] })];
    expect(unsure.weights.hue).toBeLessThan(plain.weights.hue - 0.05);
    const rankOf = (id) => unsure.ids.indexOf(id);
    expect(rankOf(photo(3, 0, 1))).toBeGreaterThan(EACH);
    expect(rankOf(photo(3, 0, 1))).toBeLessThan(rankOf(photo(3, 1, 1)));
  });

  test('unlike positives find both kinds on the first page, though one kind is tighter', () => {
    const first = auto({ positive: [photo(0, 0), photo(2, 3)] }).ids.slice(0, 24);
    const kinds = Map.groupBy(first, (id) => `${shapeOf(id)} ${colourOf(id)}`);
    expect([...kinds.keys()].sort()).toEqual(['0 0', '2 3']);
    expect(Math.min(...[...kinds.values()].map(({ length }) => length))).toBeGreaterThanOrEqual(6);
  });

  test('positives that differ in shape alone each get a share of the first page', () => {
    const positive = [photo(0, 1), photo(0, 1, 1), photo(3, 1), photo(3, 1, 1)];
    const shapes = auto({ positive }).ids.slice(0, 20).map(shapeOf);
    for (const shape of [0, 3]) expect(shapes.filter((each) => each === shape).length).toBeGreaterThanOrEqual(5);
  });

  test('one shape in several colours makes colour count for less', () => {
    const { weights } = auto({ positive: [0, 1, 2, 3].map((colour) => photo(1, colour)) });
    expect(weights.edges).toBeGreaterThan(weights.hue + 0.05);
  });

  test('asking for fewer results gives the first of the same order', () => {
    const query = { positive: [photo(1, 0), photo(2, 0)], negative: [photo(3, 0)] };
    expect(auto({ ...query, count: 10 }).nearest).toEqual(auto({ ...query, count: 300 }).nearest.slice(0, 10));
  });
});

describe.each(Object.entries({ auto: rankAutomatically, paper: rankByPaper, imagegrouper: rankByImageGrouper }))(
  '%s',
  (_, ranker) => {
    test('with hue switched off, finds the shape in every colour', () => {
      const { ids, weights } = library.rank(ranker, {
        positive: [photo(0, 0), photo(0, 0, 1)],
        off: ['hue'],
        count: 90,
      });
      expect(weights).toEqual({ hue: 0, edges: expect.closeTo(1) });
      expect(new Set(ids.map(shapeOf))).toEqual(new Set([0]));
      expect(new Set(ids.slice(0, 30).map(colourOf)).size).toBe(COLOURS);
    });

    test('takes a thousand examples', () => {
      const many = (first) =>
        Array.from({ length: 500 }, (_, index) =>
          library.rows[first - 1 + (index % 15)].map((value) => value + (index % 7)),
        );
      const { ids } = library.rank(ranker, { positive: many(photo(1, 1)), negative: many(photo(1, 2)), count: 10 });
      expect(ids.filter((id) => shapeOf(id) === 1 && colourOf(id) === 1)).toHaveLength(10);
    });

    test('ranks every photo with finite distances, in any small library and for any examples', async () => {
      const row = fc.array(fc.constantFrom(0, 1, 255), { minLength: 3, maxLength: 3 });
      const rows = (minLength) => fc.array(row, { minLength, maxLength: 5 });
      await fc.assert(
        fc.property(rows(0), rows(1), rows(0), rows(0), (photos, positive, negative, neutral) => {
          const { nearest, background, weights } = libraryOf(photos, ['hue', 'hue', 'edges']).rank(ranker, {
            positive,
            negative,
            neutral,
            count: 9,
          });
          const distances = nearest.map(({ distance }) => distance);
          expect(distances).toHaveLength(photos.length);
          expect(
            [...distances, ...Array.from(background)].every((distance) => distance >= 0 && distance < Infinity),
          ).toBe(true);
          expect(distances).toEqual(distances.toSorted((a, b) => a - b));
          expect(weights.hue + weights.edges).toBeCloseTo(1);
        }),
      );
    });
  },
);
