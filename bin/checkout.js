// Brings a git checkout up to date: packages, SIMD kernels and bundles. An installed package needs none of it.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runStep } from './runtime.js';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const isCheckout = existsSync(join(root, 'src'));
export const packageFile = (path) => join(root, 'node_modules', path);

function whenChanged(stampPath, fingerprint, step) {
  const stamp = join(root, stampPath);
  const digest = createHash('sha256').update(fingerprint).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  step();
  writeFileSync(stamp, digest);
}

function describeFiles(folder, isSource) {
  return readdirSync(join(root, folder), { recursive: true })
    .filter(isSource)
    .sort()
    .map((name) => `${name} ${statSync(join(root, folder, name)).mtimeMs}`)
    .join('\n');
}

export function installPackages() {
  whenChanged('node_modules/.tessera-stamp', readFileSync(join(root, 'package-lock.json')), () => {
    console.error('Installing packages');
    // Install scripts would compile SQLite and fetch CUDA; the binaries that the packages ship are enough.
    runStep('npm', ['ci', '--ignore-scripts', '--include=dev'], { cwd: root, shell: process.platform === 'win32' });
  });
}

export function buildKernels() {
  installPackages();
  const sources = describeFiles('src/main/kernels', (name) => name.endsWith('.as.ts'));
  whenChanged('src/main/kernels/generated/.stamp', sources, () =>
    runStep(process.execPath, ['scripts/build-kernels.ts'], { cwd: root }),
  );
}

export function build() {
  buildKernels();
  const sources = describeFiles('src', (name) => /\.\w+$/.test(name));
  const settings = ['electron.vite.config.ts', 'package-lock.json'].map((name) => statSync(join(root, name)).mtimeMs);
  whenChanged('out/.stamp', sources + settings, () => {
    console.error('Building Tessera');
    runStep(process.execPath, [packageFile('electron-vite/bin/electron-vite.js'), 'build', '--logLevel', 'warn'], {
      cwd: root,
    });
  });
}
