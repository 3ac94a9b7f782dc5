// Compiles each `name.as.ts` to a module in `generated` beside it, which holds its WebAssembly and the types of its exports.
import { globSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import asc from 'assemblyscript/asc';

const LOADER = 'src/main/compute/kernel.ts';
/** These are only ever imported by other kernels. */
const SHARED_LOOPS = join('src/main/compute/simd');
const FLAGS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd,relaxed-simd', '--bindings', 'esm'];

async function compile(source: string): Promise<void> {
  const [name, generated] = [basename(source, '.as.ts'), join(dirname(source), 'generated')];
  const outputs = new Map<string, string | Uint8Array>();
  const { error, stderr } = await asc.main([source, '-o', 'kernel.wasm', ...FLAGS], {
    writeFile: (file, contents) => void outputs.set(basename(file), contents),
  });
  if (error) throw new Error(`${source} does not compile:\n${stderr.toString()}`);

  mkdirSync(generated, { recursive: true });
  writeFileSync(join(generated, `${name}.exports.d.ts`), outputs.get('kernel.d.ts') ?? '');
  writeFileSync(
    join(generated, `${name}.ts`),
    `import { defineKernel } from '${relative(generated, LOADER).replaceAll(sep, '/')}';
export const ${name}Kernel = defineKernel<typeof import('./${name}.exports.d.ts')>(
  '${Buffer.from(outputs.get('kernel.wasm') ?? '').toString('base64')}',
);
`,
  );
}

for (const folder of globSync('src/main/**/generated')) rmSync(folder, { recursive: true });
for (const source of globSync('src/main/**/*.as.ts')) if (dirname(source) !== SHARED_LOOPS) await compile(source);
