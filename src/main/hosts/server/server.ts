import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE } from 'hono/streaming';
import type { CallName } from '../../../shared/contract/index.ts';
import { TesseraError, toOutcome } from '../../../shared/errors.ts';
import { MAX_UPLOAD_BASE64 } from '../../../shared/limits.ts';
import type { Engine } from '../../engine/engine.ts';
import { answerFromSite } from '../common/site.ts';
import { guard, type Tokens } from './guard.ts';

/** Just above the largest picture that the contract takes. */
const MAX_BODY = MAX_UPLOAD_BASE64 + 1_000_000;

export interface LoopbackServer {
  /** With the token. */
  url: string;
  singleUseUrl: string;
  close(): void;
}

function routes(engine: Engine, tokens: Tokens) {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.use(guard(tokens));

  app.get('/api/events', (context) =>
    streamSSE(context, async (stream) => {
      const stop = engine.onEvent((event) => void stream.writeSSE({ data: JSON.stringify(event) }));
      const aborted = new Promise<void>((resolve) => stream.onAbort(resolve));
      // Firefox takes a stream for open only once something has arrived.
      await stream.write('retry: 1000\n\n');
      await aborted;
      stop();
    }),
  );

  const limit = bodyLimit({
    maxSize: MAX_BODY,
    onError: (context) =>
      context.json({ error: { code: 'too-large', message: 'That file is too large to send.' } }, 413),
  });
  app.post('/api/:name', limit, async (context) => {
    const outcome = await toOutcome(async () => {
      const input = await context.req.json().catch(() => {
        throw new TesseraError('invalid-input', 'The body of a call must be JSON.');
      });
      return engine.call(context.req.param('name') as CallName, input as never);
    });
    return context.json(outcome as object);
  });

  app.get('*', (context) => answerFromSite(context.req.raw, engine));
  return app;
}

/** Shows the window to a browser on this machine. Port 0 takes any free one. */
export async function startServer(engine: Engine, port: number): Promise<LoopbackServer> {
  const tokens = { token: randomBytes(24).toString('hex'), singleUseToken: randomBytes(24).toString('hex') };
  const server = createServer(getRequestListener(routes(engine, tokens).fetch));
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${error.code})`;
    throw new TesseraError('conflict', `Port ${port} ${reason}. Choose another with --port.`);
  });
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=`;
  return {
    url: address + tokens.token,
    singleUseUrl: address + tokens.singleUseToken,
    close: () => server.close().closeAllConnections(),
  };
}
