import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { packageFile } from '../common/installedFiles.ts';
import { toLaunchArguments } from '../common/launch.ts';
import { warn } from './terminal.ts';

const INSTALLER = packageFile('node_modules/electron/install.js');
/** Electron that fails this soon never had a window: a missing library, or a sandbox that the system forbids. */
const START_MS = 10_000;

/** Runs Electron's `install-electron`, which returns at once when the binary is there. */
async function installElectron(): Promise<boolean> {
  const notice = setTimeout(() => warn('Downloading Electron. This happens once.'), 3000);
  // Without this, the installer ignores `HTTPS_PROXY`.
  const env = { ELECTRON_GET_USE_PROXY: '1', ...process.env };
  const [code] = await once(spawn(process.execPath, [INSTALLER], { stdio: 'ignore', env }), 'exit');
  clearTimeout(notice);
  return code === 0;
}

/** Runs the desktop app until it quits, or gives the reason why it cannot run. */
export async function runDesktopApp(libraryFolder: string, folders: string[]): Promise<string | undefined> {
  if (!existsSync(INSTALLER)) return 'This installation does not include Electron';
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    return 'There is no display for Electron';
  }
  if (!(await installElectron())) return 'Electron could not be downloaded';

  // Under Node, the package exports the path of its binary.
  const binary: string = createRequire(INSTALLER)('./index.js');
  const args = toLaunchArguments({ libraryFolder, folders, nodePath: process.execPath });
  // Terminals inside Electron apps set this variable, which would start Electron without its windows.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const app = spawn(binary, [packageFile(), ...args], { stdio: 'inherit', env });
  const startedAt = Date.now();
  const stop = () => app.kill();
  process.on('SIGTERM', stop).on('SIGINT', stop);
  const [code] = await once(app, 'exit').catch(() => [null]);
  process.off('SIGTERM', stop).off('SIGINT', stop);

  if (code === 0 || app.killed) return undefined;
  if (Date.now() - startedAt < START_MS) return 'Electron could not start (docs/installing.md has remedies)';
  throw new Error('The desktop app ended unexpectedly. Start it again; your edits are safe.');
}
