import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSession } from '../../../src/main/hosts/cli/session.ts';
import { runCli } from '../../support/cli.ts';
import { setUpCli } from './conversation.ts';

const { cwd, ask } = setUpCli();

test('a line or paragraph separator ends no line, in a question or in its answer', async () => {
  const name = 'One\u2028two\u2029three';
  expect(await ask('album', 'create', name)).toEqual({ changed: 1 });
  expect(await ask('album', 'list')).toEqual({ albums: [{ name, photos: 0 }] });
});

test('a line may end as on Windows, be longer than a pipe holds, or lack its end', async () => {
  const input = `["tag", "list"]\r\n\r\n["list", "--folder", "${'€'.repeat(50_000)}"]\n["tag", "list"]`;
  const { stdout } = await runCli(['--library', 'other', 'batch'], { cwd, input });
  const answers = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(answers).toEqual([{ tags: [] }, { error: expect.stringContaining('€'.repeat(50_000)) }, { tags: [] }]);
});

test('backup make answers as backup list does, with the reason', async () => {
  const made = await ask('backup', 'make');
  expect(made).toEqual({ backups: [{ name: expect.any(String), madeAt: expect.any(String), reason: 'manual' }] });
  expect(await ask('backup', 'list')).toEqual(made);
  expect((await runCli(['--library', 'library', 'backup', 'list'], { cwd })).stdout).toMatch(/Made by you\n$/);
});

test('a library that fails at the end leaves no other open, which would keep the batch from ending', async () => {
  const session = openSession();
  const failing = await session.engine(join(cwd, 'failing'));
  const sound = await session.engine(join(cwd, 'sound'));
  await failing.close();
  await expect(session.close()).rejects.toThrow('closing');
  await expect(sound.call('settings.get', {})).rejects.toThrow('closing');
});
