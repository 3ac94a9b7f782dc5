import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { OLDEST_NODE_TARGET } from './bin/runtime.js';
import { bundleLicences, thirdPartyNotices } from './scripts/notices/plugin.ts';
import { contract } from './src/shared/contract/index.ts';

const callTraits = Object.fromEntries(Object.entries(contract).map(([name, { traits }]) => [name, traits]));

const entries = {
  index: 'src/main/index.ts',
  cli: 'src/main/hosts/cli/main.ts',
  engineThread: 'src/main/hosts/common/engineThread.ts',
  worker: 'src/main/engine/worker.ts',
  watcher: 'src/main/engine/watcher.ts',
};

/** Left alone, what the entries share becomes some sixty small files, and finding them slows every command's start. */
const commonChunks = [
  { name: 'shared', test: /src[\\/]shared[\\/](?!contract)/ },
  { name: 'contract', test: /src[\\/]shared[\\/]contract/ },
  { name: 'library', test: /src[\\/]main[\\/](library|disk)[\\/]/ },
  { name: 'compute', test: /src[\\/]main[\\/]compute[\\/]/ },
];

export default defineConfig({
  main: {
    build: {
      // The command line and the workers run on the user's Node, which may be older than Electron's.
      target: OLDEST_NODE_TARGET,
      license: bundleLicences,
      // Libraries of many small files are bundled, which saves every command the time to find and read them.
      externalizeDeps: {
        exclude: ['zod', 'commander', 'env-paths', 'hono', '@hono/node-server', 'p-limit', 'p-map', 'stubborn-fs'],
        include: ['onnxruntime-node'],
      },
      rolldownOptions: {
        input: entries,
        // One flat folder, so that any chunk finds the thread and the worker beside itself.
        output: {
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          codeSplitting: { groups: commonChunks },
        },
      },
    },
  },
  // A sandboxed preload has to be one CommonJS file.
  preload: {
    build: { externalizeDeps: false, license: bundleLicences, rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    base: './',
    define: { CALL_TRAITS: JSON.stringify(callTraits) },
    plugins: [react(), thirdPartyNotices()],
    build: {
      minify: true,
      license: bundleLicences,
      chunkSizeWarningLimit: 2000,
      // What the first screen shares with the later ones would else be a hundred small files, each a request at launch.
      rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'window', tags: ['$initial'] }] } } },
    },
  },
});
