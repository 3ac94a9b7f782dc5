import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser for the tests: TESSERA_CHROMIUM, or one on PATH. Without either, Playwright uses its own. */
export function findChromium() {
  const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return process.env.TESSERA_CHROMIUM || onPath.find((path) => existsSync(path));
}
