import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { temporaryLibrary } from '../../support/library.ts';
import { startTileServer } from '../../support/tileServer.ts';

async function setUp() {
  const server = await startTileServer();
  for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    server.close();
    vi.unstubAllEnvs();
  });
  const library = temporaryLibrary();
  return { server, library, tile: (id: string) => library.engine.picture('tile', id) };
}

test('tiles are fetched only with consent, which neither a restore nor another server inherits', async () => {
  const { server, library, tile } = await setUp();
  expect(await library.call('places.streets', {})).toEqual({ isOn: false, host: server.host });
  await expect(tile('1-0-1')).rejects.toThrow('turned off');
  expect(server.asked).toEqual([]);

  await library.call('places.setStreets', { on: true });
  expect(readFileSync((await tile('1-0-1')).path)).toEqual(server.tile);
  await library.reopen();
  await tile('1-0-1');
  await expect(tile('1-2-0')).rejects.toThrow('no such tile');
  expect(server.asked).toMatchObject([
    { url: '/1/0/1.png', headers: { 'user-agent': expect.stringMatching(/^Tessera/) } },
  ]);

  vi.stubEnv('TESSERA_TILES', `http://${server.host}/other/{z}/{x}/{y}.png`);
  await expect(tile('1-0-1')).rejects.toThrow('turned off');
  vi.stubEnv('TESSERA_TILES', 'tiles');
  await expect(library.call('places.streets', {})).rejects.toThrow('TESSERA_TILES must be');
  vi.stubEnv('TESSERA_TILES', server.env.TESSERA_TILES);

  const [{ name }] = await library.call('backups.make', {});
  await library.call('places.setStreets', { on: false });
  expect(existsSync(join(library.libraryFolder, 'streets'))).toBe(false);
  await library.call('backups.restore', { name });
  await expect(tile('1-0-1')).rejects.toThrow('turned off');
  expect(server.asked).toHaveLength(1);
});

test('what is no tile is not kept, no redirect is followed, and an old tile serves while the server is down', async () => {
  const { server, library, tile } = await setUp();
  await library.call('places.setStreets', { on: true });
  const { path } = await tile('0-0-0');
  utimesSync(path, 0, 0);

  server.answer = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('Please log in');
  await expect(tile('1-0-0')).rejects.toMatchObject({ code: 'offline' });
  server.answer = (response) => response.writeHead(302, { location: '/elsewhere' }).end();
  await expect(tile('1-0-0')).rejects.toMatchObject({ code: 'offline' });
  server.answer = (response) => response.writeHead(503).end();
  expect(readFileSync((await tile('0-0-0')).path)).toEqual(server.tile);
  server.answer = undefined;
  expect(readFileSync((await tile('1-0-0')).path)).toEqual(server.tile);
  expect(server.asked.map(({ url }) => url)).toEqual([
    '/0/0/0.png',
    '/1/0/0.png',
    '/1/0/0.png',
    '/0/0/0.png',
    '/1/0/0.png',
  ]);
});
