import { posix, win32 } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandPattern, nameError, patternError } from '../../src/shared/namePattern.ts';

const facts = { takenAt: '2023-12-31T07:08:09.500', name: 'IMG_{n}$&', n: 7, total: 120 };

test('fields are filled, and what a name brings stays text', () => {
  expect(expandPattern('{date} {time} {name} {n}', facts)).toBe('2023-12-31 07-08-09 IMG_{n}$& 007');
  expect(expandPattern('{year}/{month}/{day}/{n:5}', facts)).toBe('2023/12/31/00007');
});

test.each([
  ['', /empty/],
  ['../{name}', /out of the folder/],
  ['/tmp/{name}', /out of the folder/],
  ['C:\\{name}', /out of the folder/],
  ['a\\b', /Windows forbids/],
  ['a//b', /empty/],
  ['{name}?', /“\?”/],
  ['{name}\n', /control/],
  ['{name}.', /end in a dot/],
  ['.{name}', /hide/],
  ['Nul', /device/],
  ['com1.{n}', /device/],
  ['{nam}', /“\{nam\}” is not a field/],
  ['{date:2}', /not a field/],
  ['{date', /not a field/],
  ['é'.repeat(128), /longer/],
])('%j is refused', (pattern, reason) => {
  expect(patternError(pattern, { folders: true })).toMatch(reason);
});

test('only a pattern for folders may hold a slash', () => {
  expect(patternError('{year}/{name}', { folders: true })).toBeUndefined();
  expect(patternError('{year}/{name}')).toMatch(/out of the folder/);
  expect(nameError('Console 1.2 – Zürich 🌄.jpg')).toBeUndefined();
});

test('a pattern that is accepted stays in its folder on every system', async () => {
  const part = fc.constantFrom('..', '.', '/', '\\', 'C:', ' ', 'a', '{name}', '{year}', '{n}');
  const staysInside = (parts: string[]) => {
    fc.pre(patternError(parts.join(''), { folders: true }) === undefined);
    const name = expandPattern(parts.join(''), facts);
    expect(posix.resolve('/photos', name)).toBe(`/photos/${name}`);
    expect(win32.resolve('D:\\photos', name)).toBe(`D:\\photos\\${name.replaceAll('/', '\\')}`);
  };
  await fc.assert(fc.property(fc.array(part, { maxLength: 5 }), staysInside));
});
