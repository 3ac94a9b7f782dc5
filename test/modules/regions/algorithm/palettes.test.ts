import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CELLS, PLANES_BYTES } from '../../../../src/main/modules/regions/algorithm/mosaic/mosaic.ts';
import { MosaicStore } from '../../../../src/main/modules/regions/algorithm/mosaic/store.ts';

/** Each is far from the others in some channel. */
const COLOURS = [
  [0, 128, 128],
  [255, 128, 128],
  [100, 0, 255],
  [100, 255, 0],
  [180, 60, 60],
];
const rangeOf = (colour: number[]) => colour.map((value) => ({ low: value, high: value }));

/** Its last cell alone has the second colour. */
function mosaicOf(first: number[], second = first): Uint8Array {
  const mosaic = new Uint8Array(PLANES_BYTES + 4);
  for (const [channel, value] of first.entries()) {
    mosaic.fill(value, channel * CELLS, (channel + 1) * CELLS);
    mosaic[(channel + 1) * CELLS - 1] = second[channel];
  }
  new DataView(mosaic.buffer).setFloat32(PLANES_BYTES, 1, true);
  return mosaic;
}

test('palettes give the photos that have all colours of some set, as photos come, change and go', () => {
  const colour = fc.nat(COLOURS.length - 1);
  const change = fc.tuple(fc.integer({ min: 1, max: 400 }), fc.option(fc.tuple(colour, colour), { freq: 3 }));
  const sets = fc.array(fc.array(colour, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
  const round = fc.tuple(fc.array(change, { maxLength: 300, size: 'max' }), sets);
  fc.assert(
    fc.property(fc.array(round, { minLength: 3, maxLength: 5 }), (rounds) => {
      const [store, held] = [new MosaicStore(), new Map<number, number[]>()];
      for (const [changes, wanted] of rounds) {
        for (const [id, pair] of changes) {
          if (pair) {
            store.set(id, mosaicOf(COLOURS[pair[0]], COLOURS[pair[1]]));
            held.set(id, pair);
          } else if (held.delete(id)) store.delete(id);
        }
        const ids = Int32Array.from(held.keys()).filter((id) => id % 7 > 0);
        const ranges = wanted.map((set) => set.map((index) => rangeOf(COLOURS[index])));
        expect(store.palettes.having(ranges, ids, 0)).toEqual(
          ids.filter((id) => wanted.some((set) => set.every((index) => held.get(id)?.includes(index)))),
        );
      }
    }),
    { numRuns: 20 },
  );
});

test('the nearest colours make up the number, and a grey query asks for lightness alone', () => {
  const store = new MosaicStore();
  const ids = Int32Array.of(1, 2, 3, 4);
  for (const [index, luma] of [250, 16, 40, 70].entries()) store.set(index + 1, mosaicOf([luma, 128, 128]));
  const having = (colour: number[], least: number) => [...store.palettes.having([[rangeOf(colour)]], ids, least)];
  expect([1, 2, 3, 4].map((least) => having([16, 128, 128], least))).toEqual([[2], [2, 3], [2, 3, 4], [1, 2, 3, 4]]);
  store.set(2, mosaicOf([16, 0, 255]));
  expect(having([16, 128, 128], 0)).toEqual([]);
  expect(having([16], 0)).toEqual([2]);
});
