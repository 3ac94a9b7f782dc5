// `.ci/run` also runs these on Node 22. The first finds syntax that is too new on any Node.
import { execFile } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { transformSync } from 'rolldown/utils';
import { expect, onTestFinished, test } from 'vitest';
import { OLDEST_NODE_TARGET } from '../../../bin/runtime.js';
import { temporaryLibrary } from '../../support/library.ts';
import { startServer } from '../../support/server.ts';
import { root } from '../desktop/binary.ts';

test('the bundles, and the source that runs unbuilt, hold no syntax that the oldest Node lacks', () => {
  const patterns = ['out/main/*.js', 'bin/*.js', '{src/main,src/shared,scripts,test}/**/*.ts'];
  const files = globSync(patterns, { cwd: root }).filter((file) => !/\.(as|d)\.ts$/.test(file));
  const tooNew = files.filter((file) => {
    const compiled = (target: string) => transformSync(file, readFileSync(join(root, file), 'utf8'), { target }).code;
    return compiled(OLDEST_NODE_TARGET) !== compiled('esnext');
  });
  expect(files).toContain(join('out/main/worker.js'));
  expect(tooNew).toEqual([]);
});

async function libraryOfTwoColours() {
  const library = temporaryLibrary();
  for (let seed = 0; seed < 6; seed++) {
    await library.write(`${seed % 2 ? 'red' : 'blue'}/${seed}.jpg`, { seed, hue: seed % 2 ? 0 : 230 });
  }
  return library;
}

test('the built app indexes, searches and serves', async () => {
  const { photos, at } = await libraryOfTwoColours();
  const server = await startServer({ folders: [photos] });
  onTestFinished(server.close);
  expect(await server.indexed()).toMatchObject({ photos: 6, problems: 0 });
  const [photoId, ...alike] = await server.call('photos.find', { paths: [1, 3, 5].map((n) => at(`red/${n}.jpg`)) });
  const { matches } = await server.call('search.examples', { query: { like: [{ source: { photoId: photoId! } }] } });
  expect(matches.slice(0, 2).map(({ id }) => id)).toEqual(expect.arrayContaining(alike));
  expect(await (await fetch(server.url)).text()).toContain('<title>Tessera');
});

test('the benchmarks load, and one runs to its table', async () => {
  const { photos, base } = await libraryOfTwoColours();
  const options = { env: { ...process.env, TESSERA_BENCH_CACHE: join(base, 'cache') } };
  const bench = (...args: string[]) =>
    promisify(execFile)(process.execPath, [join(root, 'bench/run.ts'), ...args], options);
  expect((await bench('speed', '--help')).stdout).toContain('indexing');
  expect((await bench('quality', photos, 'single', '--features', 'classic')).stdout).toMatch(/^\|.*\d/m);
});
