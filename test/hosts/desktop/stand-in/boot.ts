import { createRequire, registerHooks } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export type StandIn = typeof import('./electron.ts');

const root = join(import.meta.dirname, '../../../..');

/** Starts the built main bundle in this process, which can be done once. */
export function bootStandIn(platform: NodeJS.Platform, args: string[], desk: Partial<StandIn['desk']>): StandIn {
  const standIn = join(import.meta.dirname, 'electron.ts');
  registerHooks({
    resolve: (name, context, next) =>
      name === 'electron' ? { url: pathToFileURL(standIn).href, shortCircuit: true } : next(name, context),
  });
  // Node's own `require` passes the test runner by, and refuses a bundle that awaits at its top level, as would
  // deadlock in Electron.
  const require = createRequire(import.meta.url);
  const electron: StandIn = require(standIn);
  Object.assign(electron.desk, desk);
  // The engine's thread has a `process` of its own, and still loads this machine's binaries.
  Object.defineProperty(process, 'platform', { value: platform });
  process.argv = ['electron', root, ...args];
  require(join(root, 'out/main/index.js'));

  electron.desk.isReady = true;
  electron.desk.ready.resolve();
  return electron;
}
