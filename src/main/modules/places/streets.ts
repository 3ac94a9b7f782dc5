// Street tiles: the one thing about places that needs the network, and so the user's consent.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Dispatcher } from 'undici';
import manifest from '../../../../package.json' with { type: 'json' };
import { TesseraError } from '../../../shared/errors.ts';
import { MAX_MAP_ZOOM } from '../../../shared/places.ts';
import { tileAddress } from '../../../shared/tileServer.ts';
import { makeFolder } from '../../disk/makeFolder.ts';
import { replaceFile } from '../../disk/replaceFile.ts';
import { trimCache } from '../../disk/trimCache.ts';
import { dispatcherFor } from '../../models/download.ts';
import type { EngineContext } from '../context.ts';

/** OpenStreetMap asks that a tile be kept for a week at least. */
const FRESH_MS = 30 * 24 * 3600 * 1000;
const TIMEOUT_MS = 10_000;
const MAX_CACHE_BYTES = 200_000_000;
const MAX_TILE_BYTES = 2_000_000;
const TRIM_EVERY = 200;

interface Consent {
  /** Another server needs a new consent. */
  address: string;
  proxy?: string;
}

const failure = (reason: string) => new TesseraError('offline', `The streets did not load: ${reason}.`);

async function fetchTile(url: string, dispatcher: Dispatcher): Promise<Buffer> {
  const { fetch } = await import('undici');
  const response = await fetch(url, {
    headers: { 'user-agent': `Tessera/${manifest.version} (desktop photo manager)` },
    // A redirect would show the tile's position to a server that the user was not told of.
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
    dispatcher,
  });
  // The login page of a hotel's network answers 200.
  if (!response.ok || !response.headers.get('content-type')?.startsWith('image/')) {
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status} with no picture`);
  }
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_TILE_BYTES) throw new Error('the tile is too large');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The consent is a file beside the tiles, not a setting, so that restoring a backup cannot bring it back. */
export function streetTiles({ db, libraryPaths, announce, onClose }: EngineContext) {
  const folder = join(libraryPaths.folder, 'streets');
  const [consentPath, tiles] = ['consent.json', 'tiles'].map((name) => join(folder, name));
  let dispatcher: Promise<Dispatcher> | undefined;
  let fetched = 0;

  async function disconnect(): Promise<void> {
    const last = dispatcher;
    dispatcher = undefined;
    await (await last?.catch(() => undefined))?.destroy();
  }
  onClose(disconnect);

  function readConsent(): Consent | undefined {
    if (libraryPaths.readOnly || !existsSync(consentPath)) return undefined;
    const consent: Consent = JSON.parse(readFileSync(consentPath, 'utf8'));
    return consent.address === tileAddress() ? consent : undefined;
  }

  async function download({ address, proxy }: Consent, [z, x, y]: number[], path: string): Promise<void> {
    dispatcher ??= dispatcherFor({ proxy });
    const url = address.replace('{z}', `${z}`).replace('{x}', `${x}`).replace('{y}', `${y}`);
    const tile = await fetchTile(url, await dispatcher);
    // This fails if the streets were turned off meanwhile, since the folder has then gone.
    replaceFile(path, tile);
    if (fetched++ % TRIM_EVERY === 0) await trimCache(tiles, MAX_CACHE_BYTES);
  }

  return {
    state: () => ({ isOn: readConsent() !== undefined, host: new URL(tileAddress()).host }),

    /** Turning them off also deletes the tiles, which tell where the user has looked. */
    async turn(on: boolean, proxy: string | undefined): Promise<void> {
      db.assertWritable();
      const consent: Consent = { address: tileAddress(), proxy };
      if (!on || !readConsent()) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      if (on) {
        makeFolder(tiles);
        replaceFile(consentPath, JSON.stringify(consent), { flush: true });
      }
      announce('settings');
      await disconnect();
    },

    /** `id` reads `zoom-x-y`. An old tile is better than none. */
    async fileOf(id: string): Promise<string> {
      const consent = readConsent();
      if (!consent) throw new TesseraError('not-found', 'Streets are turned off.');
      const [z, x, y] = id.split('-').map(Number);
      if (!(z <= MAX_MAP_ZOOM && x < 2 ** z && y < 2 ** z))
        throw new TesseraError('not-found', 'There is no such tile.');
      const path = join(tiles, `${z}-${x}-${y}.png`);
      const kept = statSync(path, { throwIfNoEntry: false });
      if (kept && Date.now() - kept.mtimeMs < FRESH_MS) return path;
      await download(consent, [z, x, y], path).catch((error: Error) => {
        if (!kept) throw failure(error.message);
      });
      return path;
    },
  };
}
