import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sharp from 'sharp';

/** A server of plain street tiles on this machine, which notes what it is asked. */
export async function startTileServer() {
  const tile = await sharp({ create: { width: 256, height: 256, channels: 3, background: '#d8e8c8' } })
    .png()
    .toBuffer();
  const server = createServer(({ url = '', headers }, response) => {
    mock.asked.push({ url, headers });
    if (mock.answer) mock.answer(response);
    else response.writeHead(200, { 'content-type': 'image/png' }).end(tile);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const mock = {
    host,
    tile,
    env: { TESSERA_TILES: `http://${host}/{z}/{x}/{y}.png`, no_proxy: '127.0.0.1' },
    asked: [] as { url: string; headers: Record<string, unknown> }[],
    /** In place of a tile. */
    answer: undefined as ((response: ServerResponse) => void) | undefined,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return mock;
}
