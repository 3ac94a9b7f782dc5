// Each installer is built on the system that it is for: sharp's binaries and the bundled Node are this machine's.
import { copyFileSync, globSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { AfterPackContext, Configuration } from 'electron-builder';

const { platform, arch, execPath } = process;
const nodeFolder = platform === 'win32' ? dirname(execPath) : dirname(dirname(execPath));

const VISUAL_CPP_LIBRARIES = ['msvcp140', 'msvcp140_1', 'msvcp140_atomic_wait', 'vcruntime140', 'vcruntime140_1'];

/** The model runtime needs them, and a new Windows has none. Node looks beside an addon first. */
function bundleVisualCpp({ appOutDir, electronPlatformName }: AfterPackContext): void {
  if (electronPlatformName !== 'win32') return;
  const [folder] = globSync(`resources/app/node_modules/onnxruntime-node/bin/*/win32/${arch}`, { cwd: appOutDir });
  for (const name of VISUAL_CPP_LIBRARIES) {
    copyFileSync(join(`${process.env.SystemRoot}`, 'System32', `${name}.dll`), join(appOutDir, folder, `${name}.dll`));
  }
}

const FOLDER_USAGE = 'Tessera shows the photos in the folders that you add. They never leave this Mac.';

export default {
  appId: 'app.tessera.photos',
  copyright: 'The Tessera authors',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: electron-builder fills these in.
  artifactName: 'Tessera-${version}-${os}-${arch}.${ext}',
  directories: { buildResources: 'resources' },
  icon: 'resources/icon.png',
  files: [
    'bin',
    'out/*/**',
    'resources',
    // These packages ship every system's binaries, and SQLite's source.
    `!node_modules/onnxruntime-node/bin/*/!(${platform})/**`,
    `!node_modules/onnxruntime-node/bin/*/*/!(${arch})/**`,
    `!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}*)`,
    '!node_modules/better-sqlite3/{deps,src}/**',
    // node-av's WebRTC, and its second build for Windows, which it loads only under MSYS.
    '!node_modules/werift*/**',
    '!node_modules/@seydx/node-av-*-mingw/**',
    // Only Windows' streams need it.
    ...(platform === 'win32' ? [] : ['!node_modules/{koffi,@koromix}/**']),
  ],
  // The workers are plain Node, which cannot read an archive, and they share their code with the main process.
  asar: false,
  // Every native package is N-API, so one binary serves Node and Electron.
  npmRebuild: false,
  extraResources: [
    { from: execPath, to: `node/${basename(execPath)}` },
    { from: join(nodeFolder, 'LICENSE'), to: 'node/LICENSE' },
    { from: 'out/THIRD-PARTY-NOTICES.txt', to: 'THIRD-PARTY-NOTICES.txt' },
  ],
  afterPack: bundleVisualCpp,
  // The default runtime needs libfuse2, which Ubuntu and Fedora no longer install.
  toolsets: { appimage: '1.0.3' },
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
  },
  linux: { target: 'AppImage', category: 'Graphics;Photography', syncDesktopName: true },
  win: { target: 'nsis' },
  mac: {
    target: 'dmg',
    category: 'public.app-category.photography',
    // Apple silicon runs nothing unsigned, so without a certificate the app is signed ad hoc.
    identity: process.env.CSC_LINK ? undefined : '-',
    extendInfo: {
      // macOS shows these when it asks for the user's consent.
      NSDesktopFolderUsageDescription: FOLDER_USAGE,
      NSDocumentsFolderUsageDescription: FOLDER_USAGE,
      NSDownloadsFolderUsageDescription: FOLDER_USAGE,
      NSRemovableVolumesUsageDescription: FOLDER_USAGE,
      NSNetworkVolumesUsageDescription: FOLDER_USAGE,
      NSFileProviderDomainUsageDescription: FOLDER_USAGE,
      // Lets a folder be dropped on the Dock icon.
      CFBundleDocumentTypes: [
        { CFBundleTypeRole: 'Viewer', LSHandlerRank: 'Alternate', LSItemContentTypes: ['public.folder'] },
      ],
    },
  },
} satisfies Configuration;
