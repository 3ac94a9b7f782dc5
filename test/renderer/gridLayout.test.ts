import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { GridLayout } from '../../src/renderer/grid/layout.ts';
import { complete } from '../../src/renderer/organise/completion.ts';
import { byDay, monthsOf } from '../../src/renderer/timeline/calendar.ts';
import { holdBack } from '../../src/renderer/timeline/holdBack.ts';

const inputs = fc
  .record({
    photos: fc.array(fc.tuple(fc.integer({ min: 1, max: 40_000 }), fc.nat(20)), { maxLength: 200, size: 'max' }),
    width: fc.integer({ min: 200, max: 4000 }),
    rowHeight: fc.integer({ min: 80, max: 400 }),
  })
  .map(({ photos, ...rest }) => {
    const starts = (below: number) => photos.flatMap(([, mark], index) => (mark < below ? [index] : []));
    return { ...rest, aspects: photos.map(([aspect]) => aspect), sectionStarts: starts(1), groupStarts: starts(5) };
  });

test('photos lie in reading order inside the grid, in their own shape, and never overlap', async () => {
  await fc.assert(
    fc.property(inputs, (input) => {
      const layout = new GridLayout(input);
      const faults = input.aspects.flatMap((aspect, index) => {
        const box = layout.box(index);
        const before = index > 0 ? layout.box(index - 1) : { left: 0, top: -1, width: 0, height: 0 };
        const follows =
          box.top === before.top ? box.left > before.left + before.width : box.top > before.top + before.height;
        const inside = box.width > 0 && box.left + box.width <= input.width && box.top + box.height <= layout.height;
        const shape = Math.min(5, Math.max(0.4, aspect / 1000));
        return follows && inside && Math.abs(box.width - shape * box.height) <= 1 + shape / 2 ? [] : [index];
      });
      expect(faults).toEqual([]);
      expect(layout.rowStarts).toEqual(expect.arrayContaining(input.sectionStarts));
    }),
  );
});

test('a day of several rows fills every one of them', () => {
  for (let count = 8; count < 60; count++) {
    const aspects = Array.from({ length: count }, (_, index) => (index % 4 ? 1500 : 667));
    const layout = new GridLayout({ aspects, width: 1000, rowHeight: 140, sectionStarts: [0], groupStarts: [0] });
    const lasts = layout.rowStarts.map((_, row) => layout.box(layout.rowEnd(row) - 1));
    expect(new Set(lasts.map(({ left, width }) => left + width)), `${count} photos`).toEqual(new Set([1000]));
  }
});

test('thin months share a heading, so that a photo a month takes no row of its own', () => {
  const days = [
    { day: '2024-06-01', count: 30 },
    ...['05', '04', '03', '02'].map((month) => ({ day: `2024-${month}-01`, count: 1 })),
  ];
  const { sections, groups } = byDay(days, monthsOf(days), (_, count) => `${count} photos`);
  expect(sections.map(({ start, note }) => [start, note])).toEqual([
    [0, '30 photos'],
    [30, '4 photos'],
  ]);
  const layout = new GridLayout({
    aspects: new Array(34).fill(1500),
    width: 1000,
    rowHeight: 140,
    sectionStarts: [0, 30],
    groupStarts: groups.starts,
  });
  expect(layout.rowOf(33)).toBe(layout.rowOf(30));
});

test('holding back new photos keeps those in view in their places, until more would wait than show', async () => {
  const listing = (ids: number[]) => ({
    ids,
    aspects: ids.map((id) => 1000 + id),
    days: [...Map.groupBy(ids, (id) => String(id >> 2))].map(([day, { length }]) => ({ day, count: length })),
  });
  await fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 60 }), fc.nat(20), (isOld, inView) => {
      const all = [...isOld.keys()];
      const old = all.filter((id) => isOld[id]);
      const settled = old.slice(0, inView);
      const after = all.filter((id) => id > (settled.at(-1) ?? -1));
      const kept = [...settled, ...after];
      const waiting = all.length - kept.length;
      expect(holdBack(listing(all), listing(old), inView)).toEqual(listing(waiting > kept.length ? all : kept));
    }),
  );
});

test('completion offers the closest name first, whatever the case and accents', () => {
  const choices = ['Jérôme', 'Romeo', 'Places/Rome', 'Paris'].map((name, position) => ({ name, photos: 9 - position }));
  expect(complete(choices, 'rome').map(({ name }) => name)).toEqual(['Places/Rome', 'Romeo', 'Jérôme']);
});
