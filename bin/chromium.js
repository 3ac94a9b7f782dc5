import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { packageFile } from './checkout.js';
import { hasProgram, runStep } from './runtime.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser for the tests: TESSERA_CHROMIUM, or one on PATH. Without either, Playwright uses its own. */
export function findChromium() {
  const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return process.env.TESSERA_CHROMIUM || onPath.find((path) => existsSync(path));
}

/** Debian's package where we may install one, and otherwise Playwright's own build. */
export function installChromium() {
  if (findChromium()) return;
  if (process.getuid?.() === 0 && hasProgram('apt-get')) {
    console.error('Installing Chromium for the tests');
    runStep('apt-get', ['update', '-qq']);
    runStep('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  } else {
    runStep(process.execPath, [packageFile('playwright-core/cli.js'), 'install', '--only-shell', 'chromium']);
  }
}
