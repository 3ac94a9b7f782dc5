// What Tessera says and ships on the systems that these tests do not run on.
import { execFileSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import config from '../../../electron-builder.config.ts';
import { reasonFor } from '../../../src/shared/reasons.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { root } from './binary.ts';

/** In a process of its own, the runtime is made to load that system's binary, which fails here as it would there. */
function whyModelsCannotRun(platform: string, arch: string, release: string): string {
  const script = `
    import os from 'node:os';
    import { syncBuiltinESMExports } from 'node:module';
    os.release = () => '${release}';
    syncBuiltinESMExports();
    const { loadRuntime } = await import('${pathToFileURL(join(root, 'src/main/models/runtime.ts'))}');
    Object.defineProperties(process, { platform: { value: '${platform}' }, arch: { value: '${arch}' } });
    await loadRuntime().catch((error) => console.log(error.code, error.message));`;
  return execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
}

test.runIf(process.platform === 'linux')('where the model runtime cannot load, what it needs is named', () => {
  expect(whyModelsCannotRun('win32', 'x64', '10.0.26100')).toMatch(
    /^model-missing .*Visual C\+\+.*vc_redist\.x64\.exe/,
  );
  expect(whyModelsCannotRun('darwin', 'arm64', '22.6.0')).toMatch(/^model-missing .*need macOS 14/);
  expect(whyModelsCannotRun('darwin', 'x64', '23.0.0')).toContain('does not load on darwin x64');
});

test('the Windows installer puts each Visual C++ library that the model runtime imports beside it', () => {
  const binaries = globSync(`node_modules/onnxruntime-node/bin/*/win32/${process.arch}/onnxruntime*`, { cwd: root });
  const imported = new Set(
    binaries.flatMap((file) => readFileSync(join(root, file), 'latin1').match(/(MSVCP|VCRUNTIME)\w+\.dll/g) ?? []),
  );
  const { base } = temporaryLibrary();
  const beside = join(base, 'resources/app', dirname(binaries[0]));
  mkdirSync(beside, { recursive: true });
  vi.stubEnv('SystemRoot', base);
  onTestFinished(() => void vi.unstubAllEnvs());
  const pack = () => config.afterPack({ appOutDir: base, electronPlatformName: 'win32' } as never);

  expect(pack, 'A machine without the libraries must not build an installer').toThrow('ENOENT');
  for (const name of imported) writeFile(join(base, 'System32', name.toLowerCase()), name);
  pack();
  expect(imported.size).toBeGreaterThan(0);
  expect([...imported].filter((name) => !existsSync(join(beside, name.toLowerCase())))).toEqual([]);
});

test('the AppImage has the static runtime, which needs no libfuse2', () => {
  expect(config.toolsets.appimage).toMatch(/^[1-9]/);
});

test('macOS is told why Tessera asks for each kind of protected folder', () => {
  const kinds = [
    'DesktopFolder',
    'DocumentsFolder',
    'DownloadsFolder',
    'RemovableVolumes',
    'NetworkVolumes',
    'FileProviderDomain',
  ];
  for (const kind of kinds) expect(config.mac.extendInfo[`NS${kind}UsageDescription`], kind).toContain('photos');
});

test('a privacy denial on macOS says where to lift it, and other refusals do not', () => {
  const reasonOn = (platform: NodeJS.Platform, code: string) => {
    const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
    const reason = reasonFor({ code });
    spy.mockRestore();
    return reason;
  };
  expect(reasonOn('darwin', 'EPERM')).toContain('System Settings → Privacy & Security');
  for (const reason of [reasonOn('darwin', 'EACCES'), reasonOn('win32', 'EPERM')]) {
    expect(reason).toContain('Check its permissions');
  }
});
