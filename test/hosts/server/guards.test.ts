import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { makeLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { type Server, startServer } from '../../support/server.ts';

const library = makeLibrary();
let server: Server;
let address: URL;
let cookie: string;
let id: number;

/** Unlike `fetch`, this sends any header and leaves the path as it is written. */
function send(path: string, headers: Record<string, string> = { cookie }, body?: string) {
  return new Promise<{ status?: number; headers: any; bytes: Buffer; text: string }>((resolve, reject) => {
    const method = body === undefined ? 'GET' : 'POST';
    request({ host: address.hostname, port: address.port, path, method, headers }, async (response) => {
      const bytes = Buffer.concat(await response.toArray());
      resolve({ status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() });
    })
      .on('error', reject)
      .end(body);
  });
}

beforeAll(async () => {
  await library.write('a.jpg');
  writeFile(library.at('notes.txt'), 'private words');
  writeFile(library.at('notes.jpg'), 'private words');
  await library.index('classic');
  id = await library.id('a.jpg');
  server = await startServer({ libraryFolder: library.libraryFolder });
  address = new URL(server.url);
  cookie = (await send(`/${address.search}`, {})).headers['set-cookie'][0].split(';')[0];
});
afterAll(async () => {
  await server.close();
  await library.dispose();
});

test('the printed address opens the page, and sets a cookie for this port alone', async () => {
  const { status, headers } = await send(`/${address.search}`, {});
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
  expect(status).toBe(200);
  expect(headers['set-cookie'][0]).toMatch(new RegExp(`^tessera-${address.port}=.*HttpOnly.*SameSite=Strict`));
  expect(headers['content-security-policy']).toMatch(/default-src 'self'.*frame-ancestors 'none'/);
  expect(headers['content-security-policy']).not.toContain('script-src');
});

describe.each([
  ['the page', '/', undefined],
  ['a picture', '/pictures/thumbnail/1', undefined],
  ['the events', '/api/events', undefined],
  ['a call', '/api/photos.rate', '{"ids":[1],"rating":5}'],
])('%s', (_, path, body) => {
  test('needs the token', async () => {
    expect((await send(path, {}, body)).status).toBe(401);
    expect((await send(`${path}?token=`, {}, body)).status).toBe(401);
    expect((await send(path, { cookie: `${cookie}0` }, body)).status).toBe(401);
  });

  test('is refused to a foreign Host or Origin, even with the token', async () => {
    for (const host of [`photos.example:${address.port}`, '127.0.0.1:1']) {
      expect((await send(path + address.search, { host, cookie }, body)).status).toBe(403);
    }
    for (const origin of ['https://photos.example', 'http://127.0.0.1:1', 'null']) {
      expect((await send(path + address.search, { origin, cookie }, body)).status).toBe(403);
    }
    expect((await send(path, { 'sec-fetch-site': 'same-site', cookie }, body)).status).toBe(401);
    expect((await library.call('photos.get', { ids: [id] }))[0].rating).toBe(0);
  });
});

test('a picture goes by id, and is kept only when its address names the content', async () => {
  const full = await send(`/pictures/full/${id}?v=abc`);
  expect(full.bytes).toEqual(readFileSync(library.at('a.jpg')));
  expect(full.headers).toMatchObject({
    'content-type': 'image/jpeg',
    'cache-control': expect.stringContaining('immutable'),
  });
  expect((await send(`/pictures/thumbnail/${id}`)).headers['cache-control']).toBe('no-cache');
});

test('a picture is served in ranges', async () => {
  const whole = readFileSync(library.at('a.jpg'));
  const size = whole.length;
  const ask = (range: string, more = {}) => send(`/pictures/full/${id}`, { cookie, range, ...more });
  for (const [range, start, end] of [
    ['0-0', 0, 0],
    ['10-99', 10, 99],
    ['10-', 10, size - 1],
    ['10-99999999', 10, size - 1],
    ['-10', size - 10, size - 1],
    ['-99999999', 0, size - 1],
  ] as const) {
    expect(await ask(`bytes=${range}`)).toMatchObject({
      status: 206,
      headers: { 'content-range': `bytes ${start}-${end}/${size}`, 'content-type': 'image/jpeg' },
      bytes: whole.subarray(start, end + 1),
    });
  }
  for (const range of [`bytes=${size}-`, 'bytes=-0'])
    expect(await ask(range)).toMatchObject({ status: 416, headers: { 'content-range': `bytes */${size}` } });
  const unranged = { status: 200, headers: { 'accept-ranges': 'bytes' }, bytes: whole };
  for (const range of ['bytes=9-1', 'bytes=-', 'bytes=0-1,5-6', 'rows=1-2'])
    expect(await ask(range)).toMatchObject(unranged);
  expect(await ask('bytes=0-1', { 'if-range': '"earlier"' })).toMatchObject(unranged);
});

test('no file is served but the page and indexed photos', async () => {
  const paths = [
    ...['full/2', 'full/3', 'full/0', 'full/1e0', 'thumbnail/999', 'other/1', `example/${'0'.repeat(32)}`].map(
      (end) => `/pictures/${end}`,
    ),
    `/pictures/full/${encodeURIComponent(library.at('notes.txt'))}`,
    library.at('a.jpg'),
    '/assets/../../main/cli.js',
    '/assets/..%2f..%2fmain%2fcli.js',
    '/assets/missing.js',
  ];
  for (const path of paths) expect({ path, status: (await send(path)).status }).toEqual({ path, status: 404 });
});

test('a file that is no picture cannot be taken in as an example', async () => {
  const { text } = await send(
    '/api/pictures.import',
    { cookie },
    JSON.stringify({ file: { path: library.at('notes.txt') } }),
  );
  expect(JSON.parse(text)).toHaveProperty('error');
  expect(text).not.toContain('private words');
});

test.each([
  ['status', 'not json'],
  ['status', 'null'],
  ['status', '{"extra":1}'],
  ['constructor', '{}'],
  ['no.such.call', '{}'],
  ['photos.rate', '{"ids":[1],"rating":9}'],
  ['photos.rate', '{"ids":["1 OR 1=1"],"rating":1}'],
  ['photos.layout', '{"sort":{"by":"id; DROP TABLE photos","descending":true}}'],
  ['search.pattern', '{"query":{"source":{"outsideId":"../library"},"region":{"rect":[0,0,1,1]}}}'],
])('the contract refuses %s with %s', async (name, body) => {
  expect(JSON.parse((await send(`/api/${name}`, { cookie }, body)).text).error.code).toBe('invalid-input');
});

test('a body past the limit is refused before it is read', async () => {
  const { status, text } = await send('/api/pictures.import', { cookie, 'content-length': '300000000' }, '');
  expect([status, JSON.parse(text).error.code]).toEqual([413, 'too-large']);
});

test('the events tell of what a command changes in another process', async () => {
  const events = await fetch(new URL(`/api/events${address.search}`, address));
  await runCli(['--library', library.libraryFolder, 'tag', 'add', 'Seen', library.at('a.jpg')]);
  let received = '';
  for await (const text of events.body!.pipeThrough(new TextDecoderStream())) {
    received += text;
    if (received.includes('marks')) break;
  }
  expect(received).toMatch(/data: \{"type":"changed","topics":\[[^\]]*"marks"/);
});

test('a port in use is one clear failure', async () => {
  const { code, stderr } = await runCli(['--library', library.libraryFolder, 'serve', '--port', address.port]);
  expect([code, stderr]).toEqual([1, `tessera: Port ${address.port} is in use. Choose another with --port.\n`]);
});
