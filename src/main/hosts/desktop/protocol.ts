import { protocol, session } from 'electron';
import type { Engine } from '../../engine/engine.ts';
import { answerFromSite, refusal } from '../common/site.ts';

const SCHEME = 'tessera';
/** The one origin of the page and its pictures. */
export const ORIGIN = `${SCHEME}://app`;
/** The viewer fills the screen, and the details panel copies text. */
const PERMITTED = new Set(['fullscreen', 'clipboard-sanitized-write']);

/** Electron takes this once, and only before it is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: SCHEME,
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
    },
  ]);
}

export function serveSite(engine: Engine): void {
  protocol.handle(SCHEME, (request) =>
    request.url.startsWith(`${ORIGIN}/`) ? answerFromSite(request, engine) : refusal(404, 'Not found'),
  );
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(PERMITTED.has(permission)));
  defaultSession.setPermissionCheckHandler((_contents, permission) => PERMITTED.has(permission));
}
