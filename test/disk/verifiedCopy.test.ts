import { randomBytes } from 'node:crypto';
import fs, { readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeNewFile } from '../../src/main/disk/newFile.ts';
import * as rename from '../../src/main/disk/rename.ts';
import { type CopyOptions, fillVerified } from '../../src/main/disk/verifiedCopy.ts';
import { renameToFreeName } from '../../src/main/modules/filing/files.ts';
import { temporaryLibrary } from '../support/library.ts';
import { writeFile } from '../support/pictures.ts';

const TWO_PARTS = (16 << 20) + 4097;

const copyVerified = (source: string, path: string, options?: CopyOptions, numbered?: (number: number) => string) =>
  writeNewFile(path, (temporary) => fillVerified(source, temporary, options), numbered);

test.each([0, 1, TWO_PARTS])(
  'a copy of %i bytes has the same contents and time, and overwrites nothing',
  async (size) => {
    const { at } = temporaryLibrary();
    const bytes = randomBytes(size);
    const source = writeFile(at('a.jpg'), bytes);
    utimesSync(source, 1_600_000_000, 1_600_000_000.25);
    const taken = writeFile(at('to/a.jpg'), 'another');

    await expect(copyVerified(source, taken)).rejects.toMatchObject({ code: 'EEXIST' });
    const copy = await copyVerified(source, taken, {}, (number) => at(`to/${number}.jpg`));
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

test.each(['links', 'no links'])('a share with %s that does a renaming but loses its answer keeps the file', (kind) => {
  const { at, photos } = temporaryLibrary();
  const { unlinkSync, renameSync } = fs;
  const timeOut = (_done?: unknown) => {
    throw Object.assign(new Error('timed out'), { code: 'ETIMEDOUT' });
  };
  if (kind === 'no links') vi.spyOn(fs, 'linkSync').mockImplementationOnce(timeOut);
  vi.spyOn(fs, 'unlinkSync').mockImplementationOnce((path) => timeOut(unlinkSync(path)));
  vi.spyOn(rename, 'renameWithRetriesSync').mockImplementationOnce((from, to) => timeOut(renameSync(from, to)));
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });

  renameToFreeName(writeFile(at('a.jpg'), 'the only copy'), at('b.jpg'));
  expect([readdirSync(photos), readFileSync(at('b.jpg'), 'utf8')]).toEqual([['b.jpg'], 'the only copy']);
});
