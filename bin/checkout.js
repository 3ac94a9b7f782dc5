// Brings a git checkout up to date: packages, SIMD kernels and bundles. An installed package needs none of it.
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withLock } from './lock.js';
import { runStep } from './runtime.js';

export const root = dirname(dirname(fileURLToPath(import.meta.url)));
export const isCheckout = existsSync(join(root, 'src'));
export const packageFile = (path) => join(root, 'node_modules', path);

const KERNELS_STAMP = 'src/main/compute/generated/.stamp';
const modifiedAt = (path) => statSync(`${root}/${path}`, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function sourcesIn(folder) {
  return readdirSync(`${root}/${folder}`, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === 'generated') return [];
    return entry.isDirectory() ? sourcesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`;
  });
}

/** Checked again under the lock, since another launch may have done the step meanwhile. */
function unlessDone(isDone, step) {
  if (!isDone()) withLock(join(root, 'out/.lock'), () => isDone() || step());
}

function whenChanged(stampPath, inputs, step) {
  const stamp = join(root, stampPath);
  const fingerprint = inputs.map((path) => `${path} ${modifiedAt(path)}\n`).join('');
  unlessDone(
    () => existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint,
    () => {
      rmSync(stamp, { force: true });
      step();
      writeFileSync(stamp, fingerprint);
    },
  );
}

function installPackages() {
  unlessDone(
    // npm writes this file when an installation is complete.
    () =>
      modifiedAt('node_modules/.package-lock.json') >= modifiedAt('package-lock.json') &&
      existsSync(packageFile('electron-vite')),
    () => {
      console.error('Installing packages');
      // Install scripts would compile SQLite and fetch CUDA; the binaries that the packages ship are enough.
      // The last flags undo what an outer `npm install --global` or `npm pack --dry-run` hands down.
      const flags = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--no-global', '--no-dry-run'];
      runStep('npm', ['ci', ...flags], { cwd: root, shell: process.platform === 'win32' });
    },
  );
}

export function buildKernels() {
  installPackages();
  const script = 'scripts/build-kernels.ts';
  const kernels = sourcesIn('src/main').filter((path) => path.endsWith('.as.ts'));
  whenChanged(KERNELS_STAMP, [...kernels, script], () => runStep(process.execPath, [script], { cwd: root }));
}

export function build() {
  buildKernels();
  const settings = [
    'electron.vite.config.ts',
    ...sourcesIn('scripts/notices'),
    'bin/runtime.js',
    'package.json',
    'package-lock.json',
    'resources/icon.svg',
  ];
  whenChanged('out/.stamp', [...sourcesIn('src'), ...settings, KERNELS_STAMP], () => {
    console.error('Building Tessera');
    const args = [packageFile('electron-vite/bin/electron-vite.js'), 'build', '--logLevel', 'warn'];
    // A test runner's NODE_ENV would give the window React's slow development build.
    runStep(process.execPath, args, { cwd: root, env: { ...process.env, NODE_ENV: 'production' } });
  });
}

/** npm runs a script in the package's folder, but relative paths are meant from where the user stands. */
export function returnToCallersFolder() {
  const { INIT_CWD, npm_lifecycle_script = '' } = process.env;
  if (INIT_CWD && npm_lifecycle_script.startsWith('node bin/') && process.cwd() === root) process.chdir(INIT_CWD);
}
