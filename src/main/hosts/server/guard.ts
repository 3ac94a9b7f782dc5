import { createHash, timingSafeEqual } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { refusal } from '../common/site.ts';

export interface Tokens {
  token: string;
  /** For the address that is handed to a browser, since other users can read a program's arguments. */
  singleUseToken: string;
}

const digest = (text: string) => createHash('sha256').update(text).digest();
const matches = (secret: string, text = '') => timingSafeEqual(digest(secret), digest(text));

/** Lets in only the page that was opened with the token, and scripts that know the token. */
export function guard({ token, singleUseToken }: Tokens): MiddlewareHandler<{ Bindings: HttpBindings }> {
  let isSpent = false;

  return async (context, next) => {
    const port = context.env.incoming.socket.localPort;
    const host = context.req.header('Host');
    // Any other name is a site that has pointed its own DNS record at this machine.
    const ownHosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);
    if (!host || !ownHosts.includes(host)) return refusal(403, 'Tessera answers only at 127.0.0.1.');

    const origin = context.req.header('Origin');
    if (origin !== undefined && origin !== `http://${host}`) return refusal(403, 'Tessera answers only its own page.');

    // A browser shares cookies between ports, so the name keeps two servers apart.
    const cookie = `tessera-${port}`;
    const offered = context.req.query('token');
    const isFirstUse = !isSpent && matches(singleUseToken, offered);
    isSpent ||= isFirstUse;
    if (isFirstUse || matches(token, offered)) {
      await next();
      setCookie(context, cookie, token, { httpOnly: true, sameSite: 'Strict' });
      return;
    }
    // For the same reason a page on another port sends our cookie, and with a GET it sends no Origin.
    const isFromElsewhere = /-site$/.test(context.req.header('Sec-Fetch-Site') ?? '');
    if (isFromElsewhere || !matches(token, getCookie(context, cookie))) {
      return refusal(401, 'Open the whole address that Tessera printed when it started, with its token.');
    }
    await next();
  };
}
