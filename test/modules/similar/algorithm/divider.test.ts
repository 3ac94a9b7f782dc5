import { describe, expect, test } from 'vitest';
import { encodeVector, SUBJECT_LENGTH } from '../../../../src/main/compute/embedding/vector.ts';
import { grade } from '../../../../src/main/compute/strength.ts';
import { VectorStore } from '../../../../src/main/compute/vectors/store.ts';
import { scopeOfIds } from '../../../../src/main/library/scopes.ts';
import { lengthOf } from '../../../../src/main/modules/similar/algorithm/features/schema.ts';
import { classicSchema } from '../../../../src/main/modules/similar/algorithm/features/schemas.ts';
import { rankAutomatically } from '../../../../src/main/modules/similar/algorithm/ranking/auto.ts';
import { dividerOf } from '../../../../src/main/modules/similar/algorithm/ranking/divider.ts';
import { phraseDivider } from '../../../../src/main/modules/similar/algorithm/ranking/phraseDivider.ts';
import { subjectSchema } from '../../../../src/main/modules/similar/stores.ts';
import { seededRandom } from '../../../../src/shared/random.ts';

describe('by subject', () => {
  const random = seededRandom(5);
  const noise = () => Float32Array.from({ length: SUBJECT_LENGTH }, () => random() - 0.5);
  const centres = Array.from({ length: 13 }, noise);
  /** Two photos of a subject have a cosine of about 0.67. */
  const photoOf = (subject: number) => ({
    subject,
    rows: [
      encodeVector(noise().map((value, index) => 0.7 * value + centres[subject][index])),
      Uint8Array.from({ length: lengthOf(classicSchema) }, () => 255 * random()),
    ],
  });
  const photosOf = (subject: number, count: number) => Array.from({ length: count }, () => photoOf(subject));
  const others = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].flatMap((subject) => photosOf(subject, 40));

  function search(photos, examples, count = 1000) {
    const spaces = [subjectSchema, classicSchema].map((schema, space) => {
      const store = new VectorStore({ length: lengthOf(schema), bytesPerValue: 1 });
      for (const [index, { rows }] of photos.entries()) store.set(index + 1, rows[space]);
      const positive = examples.map(({ rows }) => rows[space]);
      return { schema, store, share: [0.9, 0.1][space], examples: { positive, negative: [], neutral: [] } };
    });
    const scope = scopeOfIds(photos.map((_, index) => index + 1));
    const request = { spaces, off: [], scope, count, excluded: new Set<number>() };
    const ranking = rankAutomatically(request);
    const { matches, good } = grade(ranking.nearest, ranking.background, dividerOf(request, 'auto', ranking));
    return { matches, good: matches.slice(0, good).map(({ id }) => photos[id - 1].subject) };
  }

  test.each([1, 4])('from %i, the good matches are the subject, be it absent, rare, common or all', (examples) => {
    for (const count of [0, 3, 40, 450]) {
      expect(search([...others, ...photosOf(0, count)], photosOf(0, examples)).good).toEqual(Array(count).fill(0));
    }
    expect(search(photosOf(0, 30), photosOf(0, examples)).good).toHaveLength(30);
  });

  test('copies of the example come first, and do not hide the rest of its subject', () => {
    const example = photoOf(0);
    const { matches, good } = search([...Array(20).fill(example), ...others, ...photosOf(0, 40)], [example]);
    expect(matches.slice(0, 20).map(({ distance }) => distance)).toEqual(Array(20).fill(0));
    expect(good).toEqual(Array(60).fill(0));
  });

  test('asking for more results adds to them, and distances never fall', () => {
    const [photos, examples] = [[...others, ...photosOf(0, 40)], photosOf(0, 1)];
    const { matches } = search(photos, examples);
    expect(new Set(matches.map(({ id }) => id)).size).toBe(photos.length);
    expect(matches).toEqual(matches.toSorted((a, b) => a.distance - b.distance));
    expect(search(photos, examples, 50).matches).toEqual(matches.slice(0, 50));
  });
});

test('a phrase has good matches if one photo fits well or many fit fairly, and otherwise none', () => {
  function goodOf(cosines: number[], typical = -0.02) {
    const nearest = [...cosines, 0.01, 0].map((cosine, id) => ({ id, distance: 1 - cosine }));
    return grade(nearest, [1 - typical], phraseDivider(nearest, [1 - typical])).good;
  }
  expect(goodOf([0.07, 0.06, 0.06])).toBe(0);
  expect(goodOf([0.12, 0.05, 0.04])).toBe(1);
  expect(goodOf(Array(50).fill(0.07))).toBe(50);
  expect(goodOf([0.12, 0.11, 0.09, 0.08], 0.09)).toBe(4);
});
