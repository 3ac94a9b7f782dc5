import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { version } from '../../../package.json';
import { runCli } from '../../support/cli.ts';
import { writeFile, writePhoto } from '../../support/pictures.ts';
import { builtCli } from '../../support/server.ts';
import { setUpCli } from './conversation.ts';

const { cwd, at, run, ask } = setUpCli();

beforeAll(async () => {
  await writePhoto(at('photos/a.jpg'));
  await writePhoto(at('photos/two\nlines\x1b[31m.jpg'), { seed: 2 });
  writeFile(at('photos/broken.jpg'), 'not a picture');
});

test('index reports a problem file, and does not fail', async () => {
  const { code, stdout } = await run('index', 'photos', '--features', 'classic', '--json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    photos: 2,
    pending: 0,
    offline: 0,
    problems: [{ path: at('photos/broken.jpg'), reason: expect.stringMatching(/\w/) }],
  });
});

test('--library and --json stand before or after the command', async () => {
  const before = await runCli(['--json', '--library', 'library', 'tag', 'list'], { cwd });
  const after = await runCli(['status', '--library=library', '--json'], { cwd });
  expect(JSON.parse(before.stdout)).toEqual({ tags: [] });
  expect(JSON.parse(after.stdout).photos).toBe(2);
});

test('people get one photo a line, and a name cannot steer their terminal', async () => {
  const { stdout } = await run('list', '--sort', 'name');
  expect(stdout.split('\n')).toEqual([at('photos/a.jpg'), at('photos/two\\x0alines\\x1b[31m.jpg'), '']);
});

test('--help and --version make no library', async () => {
  expect((await runCli(['--library', 'unused', '--version'], { cwd })).stdout).toBe(`${version}\n`);
  expect((await runCli(['--library', 'unused', 'pattern', '--help'], { cwd })).stdout).toContain('--quadrants');
  expect(existsSync(at('unused'))).toBe(false);
});

test.runIf(process.platform === 'linux')('the default library lies in the data folder', async () => {
  await runCli(['status'], { env: { XDG_DATA_HOME: at('data') } });
  expect(existsSync(at('data/Tessera/library'))).toBe(true);
});

test.each([
  [['serach', '--like', 'a.jpg'], /"serach" is no command/],
  [['list', '--jsno'], /unknown option '--jsno'.*--json/],
  [['tag'], /tessera tag --help/],
  [['index', 'nowhere', '--json'], /nowhere/],
  [['--library', 'photos/a.jpg', 'status'], /not a folder/],
])('%j fails with one line', async (args, message) => {
  const { code, stdout, stderr } = await run(...args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^tessera: [^\n]+\n$/);
  expect(stderr).toMatch(message);
});

test.each([
  [['rate', '6', 'photos/a.jpg'], /from 0 to 5/],
  [['rate', '', 'photos/a.jpg'], /from 0 to 5/],
  [['index', ''], /cannot be empty/],
  [['--library', '', 'status'], /cannot be empty/],
  [['list', '--from', 'June'], /2024-06/],
  [['list', '--to', '2023-02-30'], /--to.*2023-02 has only 28 days/],
  [['list', '--from', '2024', '--to', '2023-12'], /--from 2024 --to 2023-12: The range ends before it starts/],
  [['list', '--tag', 'Nothing'], /no tag "Nothing"/],
  [['list', '--folder', '/'], /not in a folder of the library/],
  [['similar', 'photos/a.jpg', '--top', '0'], /from 1 to/],
  [['similar', 'missing.jpg'], /missing\.jpg/],
  [['search', '--unlike', 'photos/a.jpg'], /--like/],
  [['pattern', 'photos/a.jpg'], /--quadrants or --rect/],
  [['pattern', 'photos/a.jpg', '--quadrants', '04'], /"04" is no quadrant/],
  [['pattern', 'photos/a.jpg', '--rect', '0,0,1'], /X,Y,W,H/],
  [['pattern', 'photos/a.jpg', '--rect', '0.6,0,0.6,1'], /leaves the photo/],
  [['pattern', 'photos/a.jpg', '--rect', '0,0,1,1', '--quadrants', '00'], /cannot be used with/],
  [['layout', 'photos/a.jpg', '--preset', 'x'], /jomier/],
  [['model', 'install', '--from', 'photos'], /photos/],
  [['serve'], /unknown command/],
  [[], /command is missing/],
])('%j is refused by name', async (args, message) => {
  expect(await ask(...args)).toEqual({ error: expect.stringMatching(message) });
});

test('batch answers each line, whatever is wrong with its neighbours', async () => {
  const input = [
    'not json',
    '{"a":1}',
    '',
    '["rate", 3, "photos/a.jpg"]',
    '["--library", "other", "list"]',
    '["list"]',
  ];
  const { code, stdout } = await runCli(['--library', 'library', 'batch'], { cwd, input: input.join('\r\n') });
  const answers = stdout.trimEnd().split('\n');
  expect(code).toBe(0);
  expect(answers.map((line) => JSON.parse(line))).toMatchObject([
    { error: expect.stringContaining('JSON array') },
    { error: expect.stringContaining('JSON array') },
    { changed: 1 },
    { photos: [] },
    { photos: [{}, {}] },
  ]);
});

test('batch reads a file saved with a byte order mark', async () => {
  const { stdout } = await runCli(['--library', 'library', 'batch'], { cwd, input: '\uFEFF["status"]\r\n' });
  expect(JSON.parse(stdout)).toMatchObject({ pending: 0 });
});

test('every command tells of a damaged database, until the user has decided', async () => {
  const inDamaged = (...args: string[]) => runCli(['--library', 'damaged', ...args], { cwd });
  await inDamaged('status');
  writeFile(at('damaged/library.sqlite'), 'these are not the pages of a database');
  expect(await inDamaged('list')).toMatchObject({ code: 0, stderr: expect.stringContaining('was damaged') });
  expect(await inDamaged('backup', 'decline')).toMatchObject({ code: 0, stderr: '' });
});

const MANY_LISTS = '["list"]\n'.repeat(300);

test('output far larger than a pipe arrives whole', async () => {
  const { stdout } = await runCli(['--library', 'library', 'batch'], { cwd, input: MANY_LISTS });
  expect(stdout.length).toBeGreaterThan(2 * 65_536);
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).photos.length),
  ).toEqual(Array(300).fill(2));
});

test('a reader that leaves early ends the command quietly', async () => {
  const child = spawn(process.execPath, [builtCli, '--library', 'library', 'batch'], { cwd });
  child.stdin.end(MANY_LISTS);
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: [] });
});
