import { expect, test } from 'vitest';
import { byDistance } from '../../../../src/main/compute/nearest.ts';
import { fuse } from '../../../../src/main/modules/similar/algorithm/ranking/fusion.ts';

const IDS = Array.from({ length: 100 }, (_, index) => index + 1);

/** The photos from `first` to `last` are near, on a scale of the example's own. */
function near(first, last, scale = 1, rect?) {
  const measure = (ids) =>
    ids.map((id) => ({ id, rect, distance: scale * ((id >= first && id <= last ? 0.3 : 1) + id / 1e4) }));
  return { features: 'classic', notes: [], measure, nearest: (count) => measure(IDS).sort(byDistance).slice(0, count) };
}

async function ranked({ positive, negative = [], neutral = [] }: any, count) {
  return (await fuse({ likenesses: { positive, negative, neutral }, sample: IDS, count, excluded: new Set([100]) }))
    .nearest;
}
const idsOf = (matches) => matches.map(({ id }) => id).sort((a, b) => a - b);
const span = (first, last) => IDS.slice(first - 1, last);

test('photos like both positives come first and those like either next, whatever the scales', async () => {
  const matches = await ranked({ positive: [near(1, 10, 1000), near(8, 17, 0.001)] }, 17);
  expect(idsOf(matches.slice(0, 3))).toEqual([8, 9, 10]);
  expect(idsOf(matches)).toEqual(span(1, 17));
});

test('a negative pushes its like below the other matches', async () => {
  const matches = await ranked({ positive: [near(1, 10)], negative: [near(1, 6, 50)] }, 10);
  expect(idsOf(matches.slice(0, 4))).toEqual(span(7, 10));
});

test('a neutral discounts what it shares, and brings in nothing', async () => {
  const matches = await ranked({ positive: [near(11, 20)], neutral: [near(5, 15)] }, 10);
  expect(idsOf(matches.slice(0, 5))).toEqual(span(16, 20));
  expect(idsOf(matches)).toEqual(span(11, 20));
});

test('a match is outlined where the closest region lies, and examples are left out', async () => {
  const [left, right] = [
    [0, 0, 0.5, 1],
    [0.5, 0, 0.5, 1],
  ];
  const matches = await ranked({ positive: [near(1, 6, 1, left), near(7, 12, 1, right), near(13, 18)] }, 200);
  expect([2, 8].map((id) => matches.find((match) => match.id === id)?.rect)).toEqual([left, right]);
  expect(idsOf(matches)).toEqual(span(1, 99));
});

test('the good matches are those of any positive, less those of a negative, and none for what is lacking', async () => {
  async function goodOf(positive, negative: any[] = []) {
    const likenesses = { positive, negative, neutral: [] };
    const { nearest, divider = 0 } = await fuse({ likenesses, sample: IDS, count: 100, excluded: new Set() });
    return idsOf(nearest.filter(({ distance }) => distance <= divider));
  }
  const lacking = { ...near(41, 50), divider: () => 0.1 };
  expect(await goodOf([near(1, 10), near(21, 25, 7)])).toEqual([...span(1, 10), ...span(21, 25)]);
  expect(await goodOf([near(1, 10)], [near(7, 16)])).toEqual(span(1, 6));
  expect(await goodOf([lacking])).toEqual([]);
  expect(await goodOf([near(1, 10), lacking])).toEqual(span(1, 10));
});
