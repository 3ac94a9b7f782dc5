// Electron's entry. Nothing here may be awaited: Electron is ready only once this module has finished.
import { join } from 'node:path';
import { app } from 'electron';
import { defaultLibraryFolder } from './hosts/common/installedFiles.ts';
import { parseLaunchArguments } from './hosts/common/launch.ts';
import { quitWithError, runApp } from './hosts/desktop/app.ts';
import { setProfileFolders } from './hosts/desktop/profile.ts';

function start(): void {
  const launch = parseLaunchArguments(process.argv.slice(1));
  // Unpackaged, the first path is that of the app itself.
  const folders = launch.folders.slice(app.isPackaged ? 0 : 1);
  const libraryFolder = launch.libraryFolder ?? defaultLibraryFolder();
  const nodePath = app.isPackaged
    ? join(process.resourcesPath, 'node', process.platform === 'win32' ? 'node.exe' : 'node')
    : (launch.nodePath ?? 'node');

  setProfileFolders(libraryFolder);
  if (app.requestSingleInstanceLock({ folders })) runApp({ libraryFolder, nodePath, folders });
  else app.quit();
}

try {
  start();
} catch (error) {
  quitWithError(error);
}
