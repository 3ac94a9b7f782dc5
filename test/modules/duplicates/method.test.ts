import * as fc from 'fast-check';
import type { Sharp } from 'sharp';
import { expect, test } from 'vitest';
import { UNTRIMMED } from '../../../src/main/compute/fingerprint/cropBox.ts';
import { comparerFor, MiniatureComparer } from '../../../src/main/compute/fingerprint/difference.ts';
import { fingerprintOf } from '../../../src/main/compute/fingerprint/fingerprint.ts';
import { FLIPPED, KEY_LENGTH, MIRRORED, orientKey, TRANSPOSED } from '../../../src/main/compute/fingerprint/key.ts';
import { MINIATURE_SIDE, miniatureOf } from '../../../src/main/compute/fingerprint/miniature.ts';
import { resample } from '../../../src/main/compute/resample.ts';
import { pairsOfCopies } from '../../../src/main/modules/duplicates/algorithm/candidates.ts';
import { groupsOf, partsOf } from '../../../src/main/modules/duplicates/algorithm/grouping.ts';
import { KeyIndex } from '../../../src/main/modules/duplicates/algorithm/keyIndex.ts';
import { Summaries } from '../../../src/main/modules/duplicates/algorithm/summaries.ts';
import { drawScene } from '../../support/pictures.ts';

async function pixelsOf(image: Sharp) {
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgb: data };
}

const square = await pixelsOf(drawScene({ width: 192, height: 192 }));

function oriented(orientation: number) {
  const rgb = square.rgb.map((_, at) => {
    let [x, y] = [Math.floor(at / 3) % 192, Math.floor(at / 3 / 192)];
    if (orientation & MIRRORED) x = 191 - x;
    if (orientation & FLIPPED) y = 191 - y;
    return square.rgb[3 * (orientation & TRANSPOSED ? x * 192 + y : y * 192 + x) + (at % 3)];
  });
  return fingerprintOf({ ...square, rgb });
}

test.each([0, 1, 2, 3, 4, 5, 6, 7])('key, index and alignment agree on orientation %i', (orientation) => {
  const [first, second] = [oriented(0), oriented(orientation)];
  const [key, turned] = [first, second].map(({ summary }) => new Int8Array(summary.buffer, 0, KEY_LENGTH));
  expect(Math.max(...orientKey(key, orientation).map((term, at) => Math.abs(term - turned[at])))).toBeLessThanOrEqual(
    1,
  );

  const summaries = new Summaries();
  summaries.set(1, first.summary);
  summaries.set(2, second.summary);
  const index = new KeyIndex(summaries, [1, 2]);
  expect(index.candidatesOf(index.ids.indexOf(1))[0]).toEqual({
    first: 1,
    second: 2,
    orientation,
    correlation: expect.closeTo(summaries.correlation(2, 2), 2),
  });

  const pair = { first: first.miniature, second: second.miniature, orientation };
  expect(new MiniatureComparer(MINIATURE_SIDE).compare(pair, UNTRIMMED)?.residue).toBeLessThan(0.02);
});

test('the tangent distance leaves out most of what trimming does to a key', () => {
  const summaries = new Summaries();
  summaries.set(1, fingerprintOf(square).summary);
  summaries.set(2, fingerprintOf(resample(square, { width: 150, height: 150 }, [0.08, 0.08, 0.92, 0.92])).summary);
  const plain = 1 - summaries.correlation(1, 2) / summaries.correlation(1, 1);
  expect(summaries.tangentDistance(1, 2, 0)).toBeLessThan(plain / 2);
  expect(summaries.tangentDistance(1, 2, FLIPPED)).toBeGreaterThan(plain);
});

test('two copies of one photo are paired once, in their orientation, unless they are not wanted', () => {
  const summaries = new Summaries();
  for (const [id, orientation] of [0, 0, MIRRORED, 0].entries()) summaries.set(id + 1, oriented(orientation).summary);
  const copies = [1, 4].flatMap((first) => [2, 3].map((second) => ({ first, second })));
  expect(pairsOfCopies(summaries, copies, (first) => first !== 1)).toMatchObject([
    { first: 2, second: 3, orientation: MIRRORED },
  ]);
});

test('the alignment recovers what was trimmed off each edge', async () => {
  const comparer = new MiniatureComparer(MINIATURE_SIDE);
  const first = fingerprintOf(square).miniature;
  const share = fc.integer({ min: 0, max: 50 }).map((thousandths) => thousandths / 1000);
  await fc.assert(
    fc.property(share, share, share, share, (left, top, right, bottom) => {
      const trimmed = resample(square, { width: 150, height: 150 }, [left, top, 1 - left - right, 1 - top - bottom]);
      const fit = comparer.fit({ first, second: fingerprintOf(trimmed).miniature, orientation: 0 }, UNTRIMMED);
      expect(fit?.crop).toEqual([left, top, 1 - right, 1 - bottom].map((edge) => expect.closeTo(edge, 2)));
    }),
  );
});

const id = fc.integer({ min: 1, max: 14 });

test('a picture of two levels, whose powers all explain each other, differs from itself by nothing', async () => {
  await fc.assert(
    fc.property(fc.nat(255), fc.nat(255), fc.constantFrom(32, 128), fc.nat(200), (paper, ink, side, limit) => {
      fc.pre(Math.abs(paper - ink) > 20);
      const rgb = square.rgb.map((_, at) => (at % 576 < 60 + limit && at < 576 * (20 + limit / 2) ? ink : paper));
      const { miniature } = miniatureOf({ ...square, rgb }, side);
      const pair = { first: miniature, second: miniature, orientation: 0 };
      expect(comparerFor(side).compareUntrimmed(pair).residue).toBeLessThan(0.03);
    }),
  );
});

test('groups share no photo, hold no conflict, and each has a member linked to all the others', async () => {
  const link = fc
    .record({ first: id, second: id, distance: fc.nat(9) })
    .filter(({ first, second }) => first !== second);
  const conflict = (a: number, b: number) => (a + b) % 7 === 0;
  await fc.assert(
    fc.property(fc.array(link, { maxLength: 40, size: 'max' }), (links) => {
      const areLinked = (a: number, b: number) =>
        links.some(({ first, second }) => (first === a && second === b) || (first === b && second === a));
      const groups = groupsOf(links, { conflict, largest: 5 });
      expect(new Set(groups.flat()).size).toBe(groups.flat().length);
      for (const group of groups) {
        expect(group.length).toBeLessThanOrEqual(5);
        expect(group.some((a) => group.every((b) => a === b || areLinked(a, b)))).toBe(true);
        expect(group.some((a) => group.some((b) => a !== b && conflict(a, b)))).toBe(false);
      }
      const alone = links.filter(
        ({ first, second }) => !groups.flat().includes(first) && !groups.flat().includes(second),
      );
      expect(alone.every(({ first, second }) => conflict(first, second))).toBe(true);
    }),
  );
});

test('no part holds two photos that were kept together', async () => {
  await fc.assert(
    fc.property(fc.uniqueArray(id), fc.array(fc.tuple(id, fc.uniqueArray(fc.nat(3)))), (ids, entries) => {
      const decisions = new Map(entries);
      for (const part of partsOf(ids, decisions)) {
        const all = part.flatMap((member) => decisions.get(member) ?? []);
        expect(new Set(all).size).toBe(all.length);
      }
    }),
  );
});
