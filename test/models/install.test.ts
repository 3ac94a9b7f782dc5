import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CATALOGUE, IMAGE_GRAPH, isInstalled, WEIGHTS } from '../../src/main/models/catalogue.ts';
import { type Installation, install } from '../../src/main/models/install.ts';
import { writeFile } from '../support/pictures.ts';
import { mockHub, mockProxy, serve, status } from './hub.ts';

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

test.each([
  ['in seconds', () => ({ 'retry-after': '1' })],
  [
    'as a date, on a clock that differs from ours',
    () => ({ date: 'Mon, 01 Jan 2001 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 00:00:01 GMT' }),
  ],
])('stays away for as long as the server asks %s', async (_, headers) => {
  let opensAt: number | undefined;
  await mockHub((response, request) => {
    opensAt ??= Date.now() + 1000;
    if (Date.now() < opensAt) response.writeHead(429, headers()).end();
    else serve(content)(response, request);
  });
  const { run, installed } = setUp();
  await run();
  expect(installed()).toEqual(content);
});

test('a long wait is named instead of sat out, and a shorter one can be cancelled', async () => {
  const busyFor = (seconds: number) => (response) => response.writeHead(503, { 'retry-after': seconds }).end();
  const { requests } = await mockHub(busyFor(3600), busyFor(200));
  const { run } = setUp();
  await expect(run()).rejects.toThrow('503 Service Unavailable, and asks for a wait of 60 minutes');

  const cancel = new AbortController();
  const outcome = run({ signal: cancel.signal }).catch((error) => error);
  await expect.poll(() => requests[1]?.socket.bytesWritten).toBeGreaterThan(0);
  cancel.abort(new Error('Cancelled'));
  expect([(await outcome).message, requests.length]).toEqual(['Cancelled', 2]);
});

test.each([
  ['HTTP_PROXY', 'http://'],
  ['http_proxy', ''],
])('goes through the proxy in %s, before that of the system', async (variable, scheme) => {
  await mockHub(serve(content));
  const [named, system] = [await mockProxy(), await mockProxy()];
  vi.stubEnv(variable, scheme + named.host);
  const { run, installed } = setUp();
  await run({ proxy: `http://${system.host}` });
  expect([installed(), named.tunnels, system.tunnels]).toEqual([content, [new URL(process.env.HF_ENDPOINT!).host], []]);
});

test('asks the proxy in HTTPS_PROXY for a secure hub, and names its refusal', async () => {
  await mockHub(serve(content));
  const { server, host } = await mockProxy();
  server.removeAllListeners('connect').on('connect', (_, client) => client.end('HTTP/1.1 407 Sign in\r\n\r\n'));
  vi.stubEnv('HF_ENDPOINT', process.env.HF_ENDPOINT!.replace('http:', 'https:'));
  vi.stubEnv('HTTPS_PROXY', `http://${host}`);
  await expect(setUp().run()).rejects.toThrow(/Proxy.*407/);
});

test('passes the proxy by for a host in NO_PROXY, and refuses a proxy that is no address', async () => {
  await mockHub(serve(content));
  const { host, tunnels } = await mockProxy();
  const { run, installed } = setUp();
  vi.stubEnv('HTTP_PROXY', 'my proxy');
  await expect(run()).rejects.toThrow('HTTP_PROXY must be addresses');
  vi.stubEnv('HTTP_PROXY', host);
  vi.stubEnv('NO_PROXY', '127.0.0.1');
  await run();
  expect([installed(), tunnels]).toEqual([content, []]);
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
