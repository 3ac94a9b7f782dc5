import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { copyVerified } from '../../src/main/disk/verifiedCopy.ts';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

const TWO_PARTS = (16 << 20) + 4097;

test.each([0, 1, TWO_PARTS])(
  'a copy of %i bytes has the same contents and time, and overwrites nothing',
  async (size) => {
    const { at } = temporaryLibrary();
    const bytes = randomBytes(size);
    const source = writeFile(at('a.jpg'), bytes);
    utimesSync(source, 1_600_000_000, 1_600_000_000.25);
    const taken = writeFile(at('to/a.jpg'), 'another');

    await expect(copyVerified(source, taken)).rejects.toMatchObject({ code: 'EEXIST' });
    const copy = await copyVerified(source, taken, { numbered: (number) => at(`to/${number}.jpg`) });
    expect(readFileSync(copy).equals(bytes)).toBe(true);
    expect(statSync(copy).mtimeMs).toBe(1_600_000_000_250);
    expect([readFileSync(taken, 'utf8'), readdirSync(at('to'))]).toEqual(['another', ['2.jpg', 'a.jpg']]);
  },
);

test('a source that ends early, a copy that reads back wrong and a cancelled copy all leave nothing', async () => {
  const { at, photos } = temporaryLibrary();
  const source = at('a.mov');
  const controller = new AbortController();
  const spoilCopy = () => writeFileSync(at(readdirSync(photos)[0]), Buffer.alloc(TWO_PARTS * 2));
  const mishaps = [
    [() => truncateSync(source, 5), /changed while/],
    [spoilCopy, /did not read back/],
    [() => controller.abort(), /aborted/],
  ] as const;
  for (const [onPart, reason] of mishaps) {
    writeFile(source, Buffer.alloc(TWO_PARTS, 1));
    await expect(copyVerified(source, at('b.mov'), { onPart, signal: controller.signal })).rejects.toThrow(reason);
    expect(readdirSync(photos)).toEqual(['a.mov']);
  }
});
