// The npm scripts of a checkout. Each does its own set-up.
import { build, buildKernels, packageFile, root } from './checkout.js';
import { become, onRecentNode, runStep } from './runtime.js';

const [name, ...args] = process.argv.slice(2);

const tasks = {
  build,
  kernels: buildKernels,
  check() {
    buildKernels();
    runStep(process.execPath, [packageFile('@biomejs/biome/bin/biome'), 'ci', '--error-on-warnings'], { cwd: root });
    runStep(process.execPath, [packageFile('typescript/bin/tsc')], { cwd: root });
  },
  test() {
    build();
    become(process.execPath, [packageFile('vitest/vitest.mjs'), 'run', ...args], { cwd: root });
  },
  bench() {
    build();
    become(process.execPath, [`${root}bench/run.ts`, 'speed', ...args]);
  },
  quality() {
    buildKernels();
    become(process.execPath, [`${root}bench/run.ts`, 'quality', ...args]);
  },
};

await onRecentNode(tasks[name]);
