import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { pipeline } from 'node:stream';
import { onTestFinished, vi } from 'vitest';

type Answer = (response: ServerResponse, request: IncomingMessage) => void;

const PROXY_VARIABLES = ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [name, name.toUpperCase()]);

/** A model hub on the loopback interface. The answers go in turn, and the last repeats. */
export async function startHub(...answers: Answer[]) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    answers[Math.min(requests.push(request), answers.length) - 1](response, request);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  for (const name of PROXY_VARIABLES) vi.stubEnv(name, undefined);
  const close = () => void server.close().closeAllConnections();
  return { requests, close };
}

/** A hub for one test. */
export async function mockHub(...answers: Answer[]) {
  const hub = await startHub(...answers);
  onTestFinished(() => {
    hub.close();
    vi.unstubAllEnvs();
  });
  return hub;
}

/** A proxy on the loopback interface, which leads every tunnel to the mock hub. `tunnels` has the hosts asked for. */
export async function mockProxy() {
  const hubPort = Number(new URL(process.env.HF_ENDPOINT!).port);
  const tunnels: string[] = [];
  const server = createServer().on('connect', ({ url }, client) => {
    tunnels.push(url!);
    const hub = connect(hubPort, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    pipeline(client, hub, client, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { server, tunnels, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

export const status =
  (code: number): Answer =>
  (response) =>
    response.writeHead(code).end();

/** Honours a range. With `most`, it sends no more than that, and then drops the connection or falls silent. */
export const serve =
  (bytes: Uint8Array, most = Infinity, then: 'drop' | 'stall' = 'drop'): Answer =>
  (response, { headers }) => {
    const rest = bytes.subarray(Number(/\d+/.exec(headers.range ?? '0')));
    response.writeHead(headers.range ? 206 : 200, { 'content-length': rest.length });
    if (most >= rest.length) response.end(rest);
    else response.write(rest.subarray(0, most), () => then === 'drop' && setTimeout(() => response.destroy(), 50));
  };
