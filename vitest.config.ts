import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    setupFiles: ['test/support/seed.ts'],
    // Each test starts workers from the source, which takes half as long with this cache.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/compiled') },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Tests spend a third of their time waiting for watchers, timers and the disk.
    maxWorkers: 3,
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
  },
});
