import { chromium, type Page } from 'playwright-core';
import { findChromium } from '../../bin/chromium.js';

export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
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
