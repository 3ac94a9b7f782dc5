#!/usr/bin/env node
import { build, isCheckout } from './checkout.js';
import { onRecentNode } from './runtime.js';

await onRecentNode(async () => {
  if (isCheckout) build();
  await import('../out/main/cli.js');
});
