import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { byDay, byMonth, monthsOf } from '../../src/renderer/timeline/calendar.ts';

test('every heading tells the one year of all the photos under it', async () => {
  const someDays = fc.uniqueArray(fc.nat(1500), { minLength: 1, maxLength: 40 });
  await fc.assert(
    fc.property(someDays, fc.boolean(), (offsets, isDescending) => {
      const days = offsets
        .toSorted((a, b) => (isDescending ? b - a : a - b))
        .map((offset) => ({
          day: new Date(Date.UTC(2020, 0, offset)).toISOString().slice(0, 10),
          count: 1 + (offset % 9),
        }));
      const years = days.flatMap(({ day, count }) => new Array(count).fill(day.slice(0, 4)));
      for (const { sections } of [byDay(days, monthsOf(days), () => ''), byMonth(monthsOf(days), () => '')]) {
        for (const [index, { start, title }] of sections.entries())
          expect([...new Set(years.slice(start, sections[index + 1]?.start))]).toEqual(title.match(/\d{4}/g));
      }
    }),
  );
});
