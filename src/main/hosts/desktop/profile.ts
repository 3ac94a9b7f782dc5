import { createHash } from 'node:crypto';
import { accessSync, constants, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { makeFolder } from '../../disk/makeFolder.ts';

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Gives each library its own folders for Chromium. It must come before the single-instance lock. */
export function setProfileFolders(libraryFolder: string): void {
  makeFolder(libraryFolder, 0o700);
  // The lock belongs to this folder, so each library has one window. It is made of symbolic links, which a library's
  // own drive may not have, as with exFAT.
  const key = createHash('sha256').update(realpathSync(libraryFolder)).digest('hex').slice(0, 16);
  const userData = join(app.getPath('appData'), 'Tessera', 'instances', key);
  makeFolder(userData, 0o700);
  // The window's preferences travel with the library, if that can be written.
  const sessionData = isWritable(libraryFolder) ? join(libraryFolder, 'desktop') : userData;
  makeFolder(sessionData, 0o700);
  app.setPath('userData', userData);
  app.setPath('sessionData', sessionData);
}
