import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { byDistance, Nearest } from '../../src/main/compute/nearest.ts';
import { Slots } from '../../src/main/compute/slots.ts';
import { grade } from '../../src/main/compute/strength.ts';

test('Nearest keeps what a full sort would put first, ties going to the lower id', async () => {
  const photos = fc.uniqueArray(fc.record({ id: fc.nat(500), distance: fc.nat(9) }), { selector: ({ id }) => id });
  await fc.assert(
    fc.property(photos, fc.nat(12), (offered, count) => {
      const nearest = new Nearest(count);
      for (const { id, distance } of offered) nearest.offer(id, distance);
      expect(nearest.sorted()).toEqual(offered.toSorted(byDistance).slice(0, count));
    }),
  );
});

test('Slots stay dense, and their sample depends only on which photos there are', async () => {
  const steps = fc.array(fc.tuple(fc.boolean(), fc.integer({ min: 1, max: 40 })), { size: 'medium' });
  await fc.assert(
    fc.property(steps, (changes) => {
      const slots = new Slots();
      const rows: number[] = [];
      const present = new Set<number>();
      for (const [adding, id] of changes) {
        if (adding) rows[slots.add(id)] = id;
        const move = adding ? undefined : slots.remove(id);
        if (move) rows[move.to] = rows[move.from];
        present[adding ? 'add' : 'delete'](id);
      }
      const sorted = [...present].sort((a, b) => a - b);
      const fresh = new Slots();
      for (const id of sorted) fresh.add(id);

      expect(slots.count).toBe(present.size);
      expect(sorted.map((id) => rows[slots.slotOf(id)])).toEqual(sorted);
      expect(slots.sample(5)).toEqual(fresh.sample(5));
      expect(slots.sample(40)).toEqual(sorted);
    }),
  );
});

const ranked = (distances) => distances.map((distance, index) => ({ id: index + 1, distance }));

test('matches turn weak where they join the library at large', () => {
  const background = Array.from({ length: 101 }, (_, index) => 9 + index / 50);
  const { matches, good } = grade(ranked([0, 2, 2.5, 3, 3, 3.5, 9, 9.5, 10, 11]), background);
  expect(good).toBe(6);
  expect(matches.map(({ strength }) => strength >= 0.5)).toEqual(matches.map((_, index) => index < 6));
  expect([matches[0].strength, matches[9].strength]).toEqual([1, 0]);
});

test('strength stays between 0 and 1 and never rises, whatever the background', async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(5)), fc.array(fc.nat(5)), (distances, background) => {
      const strengths = grade(ranked(distances.sort()), background).matches.map(({ strength }) => strength);
      expect(strengths.every((strength, index) => strength >= 0 && strength <= (strengths[index - 1] ?? 1))).toBe(true);
    }),
  );
});
