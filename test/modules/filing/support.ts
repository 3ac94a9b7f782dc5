import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, type TestContext } from 'vitest';
import { libraryPathsIn } from '../../../src/main/library/libraryPaths.ts';
import type { TestLibrary } from '../../support/library.ts';

/** Every file below a folder, hidden ones too, by its path from there. */
export function filesIn(folder: string): Record<string, Buffer> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.sort().map((path) => [relative(folder, path), readFileSync(path)]));
}

export const namesIn = (folder: string) => Object.keys(filesIn(folder));

export const xmpRating = (rating: number) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="" xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="${rating}"/></rdf:RDF></x:xmpmeta>`;

/** An empty folder on another file system than the libraries of tests, for one test. Only Linux has one at hand. */
export function otherDrive({ skip }: TestContext): string {
  skip(!existsSync('/dev/shm') || statSync('/dev/shm').dev === statSync(tmpdir()).dev, 'needs a second file system');
  const folder = realpathSync(mkdtempSync('/dev/shm/tessera-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function folderIn(library: TestLibrary, subpath = '') {
  const { id } = await library.call('folders.add', { path: library.photos });
  return { id, subpath };
}

export const idsOf = (library: TestLibrary, ...names: string[]) => Promise.all(names.map(library.id));

/** A file that is hashed or read again gets a new row, or passes through another state. */
export async function expectScanToFindNothing(library: TestLibrary) {
  const connection = new Sqlite(libraryPathsIn(library.libraryFolder).database, { readonly: true });
  const rows = () => ['files', 'photos', 'sidecars'].map((table) => connection.prepare(`SELECT * FROM ${table}`).all());
  const before = rows();
  expect(await library.index('classic')).toMatchObject({ pending: 0, missing: 0 });
  expect(rows()).toEqual(before);
  connection.close();
}
