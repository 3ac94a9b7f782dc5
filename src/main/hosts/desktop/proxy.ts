import { session } from 'electron';

const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5' };

/** The proxy that the system's settings give for an address. An app started from its icon has no `HTTPS_PROXY`. */
export async function systemProxyFor(address: string): Promise<string | undefined> {
  // As a proxy script answers: `PROXY cache:8080; DIRECT`.
  const [kind, host] = (await session.defaultSession.resolveProxy(address)).split(/[ ;]/);
  return kind in SCHEMES ? `${SCHEMES[kind]}://${host}` : undefined;
}
