import type { WebContents } from 'electron';

/**
 * A page may fill the screen, copy text or open a file chooser only just after the user has acted in it, and Chromium
 * does not count a click in a native menu. This makes that click count.
 */
export async function passOnGesture(webContents: WebContents): Promise<void> {
  await webContents.executeJavaScript('undefined', true);
}
