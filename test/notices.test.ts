import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import installer from '../electron-builder.config.ts';
import { dependencies } from '../package.json' with { type: 'json' };
import type { LicenceNotices } from '../src/shared/notices.ts';

const root = join(import.meta.dirname, '..');
const read = (path: string) => readFileSync(join(root, path), 'utf8');
const TEXT_FILE = 'out/THIRD-PARTY-NOTICES.txt';
const { notices, licenceTexts }: LicenceNotices = JSON.parse(read('out/renderer/notices.json'));
const names = notices.map(({ name }) => name);
const textOf = ({ text = '', standardLicences = [] }: LicenceNotices['notices'][number]) =>
  [text, ...standardLicences.map((id) => licenceTexts[id])].join('\n');

test('the notices name every production dependency, what is bundled, the font and the native libraries', () => {
  const installed = execSync('npm ls --omit=dev --all --parseable', { cwd: root, encoding: 'utf8' })
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).name);
  const bundled = ['react', 'react-dom', 'react-aria-components', 'lucide-react', '@fontsource-variable/inter'];
  const insideSharp = ['libvips', 'librsvg', 'mozjpeg', 'pango'];
  const insideOthers = ['libheif', 'libde265', 'ImageMagick', 'LibRaw', 'openjpeg', 'zlib'];
  const engines = ['ExifTool', 'SQLite', 'ONNX Runtime', 'FFmpeg'];
  const data = ['GeoNames', 'Unicode CLDR'];
  const wanted = [
    ...Object.keys(dependencies),
    ...installed,
    ...bundled,
    ...insideSharp,
    ...insideOthers,
    ...engines,
    ...data,
  ];
  expect(wanted.filter((name) => !names.includes(name))).toEqual([]);

  const lines = read(TEXT_FILE).split('\n');
  expect(names.filter((name) => !lines.some((line) => line === name || line.startsWith(`${name} `)))).toEqual([]);
});

test('each notice has the text of its licence', () => {
  const grant = /permission|permitted|redistribut|licen[cs]ed under|disclaims copyright|waive|public domain|grant/i;
  expect(notices.filter((notice) => !notice.licence || !grant.test(textOf(notice)))).toEqual([]);
  for (const text of Object.values(licenceTexts)) expect(read(TEXT_FILE)).toContain(text);
});

test('each LGPL library says where its source is', () => {
  const lgpl = notices.filter(
    (notice) => notice.partOf && /GNU (LESSER|LIBRARY) GENERAL PUBLIC LICENSE/.test(textOf(notice)),
  );
  expect(lgpl.map(({ name }) => name)).toEqual(expect.arrayContaining(['libvips', 'libheif', 'libde265', 'LibRaw']));
  expect(lgpl.filter(({ licence, source }) => !licence.includes('LGPL') || !source).map(({ name }) => name)).toEqual(
    [],
  );
});

test('the npm package has the notices, and not the screenshot', () => {
  const report = execSync('npm pack --dry-run --json --ignore-scripts', { cwd: root, encoding: 'utf8' });
  const [{ files }] = Object.values<{ files: { path: string }[] }>(JSON.parse(report));
  const paths = files.map(({ path }) => path);
  expect(paths).toEqual(expect.arrayContaining([TEXT_FILE, 'out/renderer/notices.json', 'docs/credits.md']));
  expect(paths).toContain('resources/town-names.tsv');
  expect(paths.filter((path) => path.includes('screenshot'))).toEqual([]);
});

test('the installers have the notices, and no docs', () => {
  expect(installer.extraResources.map(({ from }) => from)).toContain(TEXT_FILE);
  expect(installer.files.filter((pattern) => !pattern.startsWith('!'))).toEqual(['bin', 'out/*/**', 'resources']);
});
