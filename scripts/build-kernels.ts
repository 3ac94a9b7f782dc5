// Compiles each `name.as.ts` to a module that holds its WebAssembly and the types of its exports.
// Files in `kernels/common` are only ever imported by other kernels.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import asc from 'assemblyscript/asc';

const KERNELS = 'src/main/kernels';
const GENERATED = join(KERNELS, 'generated');
const FLAGS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd,relaxed-simd', '--bindings', 'esm'];

async function compile(name: string): Promise<void> {
  const outputs = new Map<string, string | Uint8Array>();
  const { error, stderr } = await asc.main([join(KERNELS, `${name}.as.ts`), '-o', 'kernel.wasm', ...FLAGS], {
    writeFile: (file, contents) => void outputs.set(basename(file), contents),
  });
  if (error) throw new Error(`${name}.as.ts does not compile:\n${stderr.toString()}`);

  writeFileSync(join(GENERATED, `${name}.exports.d.ts`), outputs.get('kernel.d.ts') ?? '');
  writeFileSync(
    join(GENERATED, `${name}.ts`),
    `import { defineKernel } from '../kernel.ts';
export const ${name}Kernel = defineKernel<typeof import('./${name}.exports.d.ts')>(
  '${Buffer.from(outputs.get('kernel.wasm') ?? '').toString('base64')}',
);
`,
  );
}

rmSync(GENERATED, { recursive: true, force: true });
mkdirSync(GENERATED, { recursive: true });
for (const file of readdirSync(KERNELS)) {
  if (file.endsWith('.as.ts')) await compile(basename(file, '.as.ts'));
}
