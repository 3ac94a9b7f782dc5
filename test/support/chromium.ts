import { chromium, type Page } from 'playwright-core';
import { findChromium } from '../../bin/chromium.js';

/** Chromium takes only the last list that it is given, so this one begins with Playwright's own. */
const DISABLED_FEATURES = [
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
  'LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect,TcpPortRandomizationWin,OptimizationHints,NetworkTimeServiceQuerying',
  'AimEnabled,PreconnectToSearch',
  // The address bar's menus are pages of their own, which cost each new window a second of processor time.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup',
];

export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic', `--disable-features=${DISABLED_FEATURES.join()}`],
  });
}

/** Gathers uncaught exceptions and console errors, React's and the content policy's among them. */
export function collectErrors(page: Page, errors: string[] = []) {
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    // A picture that is missing or offline is an ordinary state of the window.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      errors.push(message.text());
  });
  return errors;
}
