import { rmSync } from 'node:fs';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { SUMMARY_BYTES } from '../../../src/main/compute/fingerprint/fingerprint.ts';
import { KEY_LENGTH, KEY_NORM, orientKey } from '../../../src/main/compute/fingerprint/key.ts';
import { KeyIndex } from '../../../src/main/modules/duplicates/algorithm/keyIndex.ts';
import { Summaries } from '../../../src/main/modules/duplicates/algorithm/summaries.ts';
import { type Random, sample, seededRandom } from '../../../src/shared/random.ts';
import { makeLibrary } from '../../support/library.ts';
import { drawScene, writeFile } from '../../support/pictures.ts';

const SIZE = { width: 150, height: 100 };

/** Pictures of one composition, so that their trimmed copies lie among chance neighbours. Each is followed by its copy. */
async function lookalikes(count: number, random: Random): Promise<Buffer[]> {
  const draw = () =>
    drawScene({ seed: Math.floor(1e6 * random()), hue: 30, ...SIZE })
      .raw()
      .toBuffer();
  const common = await draw();
  const files: Buffer[] = [];
  while (files.length < count) {
    const share = 0.25 + 0.4 * random();
    const pixels = (await draw()).map((level, at) => share * level + (1 - share) * common[at]);
    const picture = () => sharp(pixels, { raw: { ...SIZE, channels: 3 } });
    const [left, top] = [SIZE.width, SIZE.height].map((side) => Math.round(side * (0.05 + 0.08 * random())));
    const trimmed = picture().extract({ left, top, width: SIZE.width - left, height: SIZE.height - top });
    files.push(await picture().jpeg().toBuffer(), await trimmed.jpeg().toBuffer());
  }
  return files;
}

test('an engine that has followed arrivals, deletions and new dates finds what a restart finds', async () => {
  await fc.assert(
    fc.asyncProperty(fc.noShrink(fc.noBias(fc.nat())), async (seed) => {
      const random = seededRandom(seed);
      const files = await lookalikes(80, random);
      const names = files.map((_, at) => `${Math.floor(1e6 * random())} ${at}.jpg`);
      const library = makeLibrary();
      const find = async () => (await library.call('duplicates.find', {})).groups;
      try {
        const order = sample([...files.keys()], files.length, random);
        for (const count of [40, 30, 10]) {
          for (const at of order.splice(0, count)) writeFile(library.at(names[at]), files[at]);
          await library.index();
          await find();
        }
        const ids = await Promise.all(sample(names, 6, random).map(library.id));
        await library.call('photos.correct', { ids, date: '2020-06-01T12:00:00' });
        await find();
        for (const name of sample(names, 20, random)) rmSync(library.at(name));
        await library.index();
        const followed = await find();
        await library.reopen();
        expect(followed).not.toEqual([]);
        expect(followed).toEqual(await find());
      } finally {
        await library.dispose();
      }
    }),
    // In the example, some copies are found only from the side of the picture that came first.
    { numRuns: 2, examples: [[1127676181]] },
  );
});

/** A summary whose key lies about `centre`, in any orientation. */
function summaryNear(centre: number[], spread: number, orientations: number, random: Random): Uint8Array {
  const terms = centre.map((term, at) => (at % 16 === 0 ? 0 : term + spread * (random() - 0.5)));
  const key = Int8Array.from(terms, (term) => Math.round((KEY_NORM * term) / Math.hypot(...terms)));
  const summary = new Uint8Array(SUMMARY_BYTES);
  summary.set(orientKey(key, Math.floor(orientations * random())));
  summary.set([100 + 20 * random(), 128, 128, 10, Number(random() < 0.5), 0, 200], KEY_LENGTH);
  return summary;
}

test.each([
  { name: 'scattered keys', centres: 8, spread: 1.2, orientations: 8 },
  { name: 'a crowded bucket', centres: 1, spread: 0.08, orientations: 1 },
])('an index that inherits gives the candidates of a new one: $name', async ({ centres, spread, orientations }) => {
  await fc.assert(
    fc.property(
      fc.nat(),
      fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 1, maxLength: 12 }),
      (seed, touched) => {
        const random = seededRandom(seed);
        const around = Array.from({ length: centres }, () => Array.from({ length: KEY_LENGTH }, () => random() - 0.5));
        const summaries = new Summaries();
        const put = (id: number) =>
          summaries.set(id, summaryNear(around[id % centres], spread * random(), orientations, random));
        const indexNow = () => new KeyIndex(summaries, [...summaries.ids.toSorted()]);
        const allOf = (index: KeyIndex) => Array.from(index.ids, (_, row) => index.candidatesOf(row));
        for (let id = 1; id <= 700; id++) put(id);
        const former = indexNow();
        expect(allOf(former).flat()).not.toEqual([]);

        summaries.takeChanged();
        for (const id of touched) (random() < 0.5 ? put : summaries.delete.bind(summaries))(id);
        const heir = indexNow();
        Array.from(heir.inherit(former, summaries.takeChanged()));
        expect(JSON.stringify(allOf(heir))).toBe(JSON.stringify(allOf(indexNow())));
      },
    ),
    { numRuns: 10 },
  );
});
