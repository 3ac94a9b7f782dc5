// Each installer is built on the system that it is for: sharp's binaries and the bundled Node are this machine's.
import { basename, dirname, join } from 'node:path';
import type { Configuration } from 'electron-builder';

const { platform, arch, execPath } = process;
const nodeFolder = platform === 'win32' ? dirname(execPath) : dirname(dirname(execPath));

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
  ],
  // The workers are plain Node, which cannot read an archive, and they share their code with the main process.
  asar: false,
  // Every native package is N-API, so one binary serves Node and Electron.
  npmRebuild: false,
  extraResources: [
    { from: execPath, to: `node/${basename(execPath)}` },
    { from: join(nodeFolder, 'LICENSE'), to: 'node/LICENSE' },
  ],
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
      // Lets a folder be dropped on the Dock icon.
      CFBundleDocumentTypes: [
        { CFBundleTypeRole: 'Viewer', LSHandlerRank: 'Alternate', LSItemContentTypes: ['public.folder'] },
      ],
    },
  },
} satisfies Configuration;
