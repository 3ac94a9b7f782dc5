#!/usr/bin/env node
import module from 'node:module';
import { onRecentNode } from './runtime.js';

await onRecentNode(async () => {
  const { directory } = module.enableCompileCache();
  // The engine's thread and the workers read the same cache.
  if (directory) process.env.NODE_COMPILE_CACHE ??= directory;

  const { build, isCheckout, returnToCallersFolder } = await import('./checkout.js');
  if (isCheckout) {
    build();
    returnToCallersFolder();
  }
  await import('../out/main/cli.js');
});
