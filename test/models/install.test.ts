import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CATALOGUE, IMAGE_GRAPH, isInstalled, WEIGHTS } from '../../src/main/models/catalogue.ts';
import { type Installation, install } from '../../src/main/models/install.ts';
import { writeFile } from '../support/pictures.ts';
import { mockHub, serve, status } from './hub.ts';

const content = Buffer.from(Array.from({ length: 5000 }, (_, index) => (index * index) % 251));
const file = { name: WEIGHTS, bytes: content.length, sha256: createHash('sha256').update(content).digest('hex') };

function setUp() {
  const modelsFolder = mkdtempSync(join(tmpdir(), 'tessera-models-'));
  onTestFinished(() => rmSync(modelsFolder, { recursive: true }));
  const progress: number[] = [];
  const run = (more: Partial<Installation> = {}) =>
    install({
      modelsFolder,
      name: 'subject',
      model: { ...CATALOGUE.subject, published: [file] },
      signal: new AbortController().signal,
      patience: { retries: 2, firstPauseMs: 1, silenceMs: 30_000 },
      onProgress: (bytes) => progress.push(bytes),
      prepare: async (from, to) => void writeFile(join(to, IMAGE_GRAPH), readFileSync(join(from, WEIGHTS))),
      ...more,
    });
  const installed = () =>
    isInstalled(modelsFolder, 'subject') && readFileSync(join(modelsFolder, 'subject', IMAGE_GRAPH));
  return { modelsFolder, progress, run, installed };
}

test('downloads the pinned revision through a redirect, and keeps only what is prepared', async () => {
  const { requests } = await mockHub(
    (response) => response.writeHead(302, { location: '/blob' }).end(),
    serve(content),
  );
  const { run, installed, progress, modelsFolder } = setUp();
  await run();
  expect(requests[0].url).toBe(`/facebook/dinov2-small/resolve/${CATALOGUE.subject.revision}/model.safetensors`);
  expect(installed()).toEqual(content);
  expect(progress.at(-1)).toBe(content.length);
  expect(readdirSync(modelsFolder)).toEqual(['subject']);
});

test('counts progress across files', async () => {
  await mockHub(serve(content));
  const { run, progress } = setUp();
  await run({ model: { ...CATALOGUE.subject, published: [{ ...file, name: 'first' }, file] } });
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBe(2 * content.length);
});

test('goes on after every dropped connection, for as long as it gets further', async () => {
  const { requests } = await mockHub(serve(content, 1000));
  const { run, installed } = setUp();
  await run();
  expect(installed()).toEqual(content);
  expect(requests.at(-1)?.headers.range).toBe('bytes=4000-');
});

test('starts again where the server ignores the range', async () => {
  await mockHub(serve(content, 1000), (response) => response.end(content));
  const { run, installed } = setUp();
  await run();
  expect(installed()).toEqual(content);
});

test('waits out a busy server and a silent one', async () => {
  await mockHub(status(503), serve(content, 1000, 'stall'), status(429), serve(content));
  const { run, installed } = setUp();
  await run({ patience: { retries: 6, firstPauseMs: 1, silenceMs: 400 } });
  expect(installed()).toEqual(content);
});

test.each([
  [404, 1],
  [403, 1],
  [500, 3],
])('names status %i, after %i tries', async (code, tries) => {
  const { requests } = await mockHub(status(code));
  const { run, installed } = setUp();
  await expect(run()).rejects.toMatchObject({ code: 'download-failed', message: expect.stringContaining(`${code}`) });
  expect([requests.length, installed()]).toEqual([tries, false]);
});

test('says why it cannot connect', async () => {
  (await mockHub(status(200))).close();
  await expect(setUp().run()).rejects.toThrow(/could not be downloaded from 127.0.0.1:\d+: .*ECONNREFUSED/);
});

test('refuses an endpoint that is no web address', async () => {
  await mockHub(status(200));
  vi.stubEnv('HF_ENDPOINT', 'my mirror');
  await expect(setUp().run()).rejects.toThrow('HF_ENDPOINT must be a web address');
});

test('a later installation takes up a failed one’s bytes', async () => {
  const { requests } = await mockHub(serve(content, 3000), status(404), serve(content));
  const { run, installed } = setUp();
  await expect(run()).rejects.toThrow('404');
  await run();
  expect([requests[2].headers.range, installed()]).toEqual(['bytes=3000-', content]);
});

test.each([
  ['altered', content.map((byte, index) => (index === 77 ? byte + 1 : byte))],
  ['too long', Buffer.concat([content, content])],
  ['a sign-in page', Buffer.from('<html>Sign in to use this network</html>')],
])('throws away a file that is %s, and then succeeds', async (_, wrong) => {
  await mockHub(serve(wrong), serve(content));
  const { run, installed } = setUp();
  await expect(run()).rejects.toThrow('not the published file');
  expect(installed()).toBe(false);
  await run();
  expect(installed()).toEqual(content);
});

test('a failure while preparing installs nothing, and costs no second download', async () => {
  const { requests } = await mockHub(serve(content));
  const { run, installed } = setUp();
  const prepare = async (_: string, to: string) => {
    writeFile(join(to, IMAGE_GRAPH), 'half');
    throw new Error('No room');
  };
  await expect(run({ prepare })).rejects.toThrow('No room');
  expect(installed()).toBe(false);
  await run();
  expect([requests.length, installed()]).toEqual([1, content]);
});

test('takes the right file from a folder, leaves it there, and refuses any other', async () => {
  const { run, installed, modelsFolder } = setUp();
  const from = join(modelsFolder, 'chosen');
  await expect(run({ from })).rejects.toThrow(/model.safetensors. It does not exist. The right file is at http/);
  const path = writeFile(join(from, WEIGHTS), content.toReversed());
  await expect(run({ from })).rejects.toThrow('another file, or a damaged copy');
  writeFile(path, content);
  await run({ from });
  expect([installed(), existsSync(path)]).toEqual([content, true]);
});

test('a graph prepared by another version is not installed, and installing replaces it', async () => {
  await mockHub(serve(content));
  const { run, installed, modelsFolder } = setUp();
  const old = writeFile(join(modelsFolder, 'subject', IMAGE_GRAPH.replace(/\d+/, '0')), 'old');
  expect(installed()).toBe(false);
  await run();
  expect(installed()).toEqual(content);
  expect(() => readFileSync(old)).toThrow(/ENOENT/);
});
