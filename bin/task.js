// The npm scripts of a checkout. Each does its own set-up.
import { join } from 'node:path';
import { build, buildKernels, packageFile, returnToCallersFolder, root } from './checkout.js';
import { installChromium } from './chromium.js';
import { become, onRecentNode, runStep, SetUpError } from './runtime.js';

const [name, ...args] = process.argv.slice(2);

function test(...filters) {
  build();
  installChromium();
  become(process.execPath, [packageFile('vitest/vitest.mjs'), 'run', ...filters, ...args], { cwd: root });
}

function measure(kind) {
  returnToCallersFolder();
  become(process.execPath, [join(root, 'bench/run.ts'), kind, ...args]);
}

const tasks = {
  build,
  kernels: buildKernels,
  check() {
    buildKernels();
    runStep(process.execPath, [packageFile('@biomejs/biome/bin/biome'), 'ci', '--error-on-warnings'], { cwd: root });
    for (const project of ['.', 'test'])
      runStep(process.execPath, [packageFile('typescript/bin/tsc'), '--project', project], { cwd: root });
  },
  unused() {
    buildKernels();
    runStep(process.execPath, [packageFile('knip/bin/knip.js'), '--no-progress'], { cwd: root });
  },
  test,
  faults() {
    process.env.TESSERA_FULL_FAULTS = '1';
    test('test/faults', 'test/indexing/randomEvents');
  },
  dist() {
    // The installers carry this very Node for their workers.
    if (process.config.variables.node_shared || process.config.variables.node_shared_libuv) {
      throw new SetUpError(
        'This Node needs shared libraries, and cannot be bundled. Use the official Node 24 from nodejs.org.',
      );
    }
    build();
    const builder = [
      packageFile('electron-builder/cli.js'),
      '--config',
      'electron-builder.config.ts',
      '--publish',
      'never',
    ];
    become(process.execPath, [...builder, ...args], { cwd: root });
  },
  bench() {
    build();
    measure('speed');
  },
  quality() {
    buildKernels();
    measure('quality');
  },
};

await onRecentNode(tasks[name]);
