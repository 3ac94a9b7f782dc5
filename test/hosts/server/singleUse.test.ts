import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../../src/main/hosts/server/server.ts';
import { temporaryLibrary } from '../../support/library.ts';

test('the address that is handed to a browser works once, and afterwards only with its cookie', async () => {
  const server = await startServer(temporaryLibrary().engine, 0);
  onTestFinished(server.close);
  const first = await fetch(server.singleUseUrl);
  const cookie = first.headers.getSetCookie()[0].split(';')[0];
  expect(first.status).toBe(200);
  expect((await fetch(server.singleUseUrl)).status).toBe(401);
  expect((await fetch(server.singleUseUrl, { headers: { cookie } })).status).toBe(200);
});
