import { copyFileSync, readdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import type { Task } from '../../src/shared/contract/tasks.ts';
import { writeMany } from '../faults/support.ts';
import { temporaryLibrary } from '../support/library.ts';

const taskId = 'mine';

async function libraryOf(count: number, options = {}) {
  const library = temporaryLibrary(options);
  writeMany(library.photos, count);
  await library.index('classic');
  return { library, ids: (await library.call('photos.layout', {})).ids, folder: join(library.base, 'out') };
}

test('a task reports its progress, and its answer can be asked for again', async () => {
  const { library, ids, folder } = await libraryOf(3);
  const seen: Task[] = [];
  library.engine.onEvent((event) => event.type === 'task' && seen.push(event.task));
  const answer = await library.call('files.export', { ids, folder, taskId });
  expect(answer).toEqual({ written: Array(3).fill(expect.any(String)), failures: [] });
  expect([seen[0].done, seen.at(-1)]).toEqual([
    0,
    { id: taskId, call: 'files.export', done: 3, total: 3, cancelling: false },
  ]);
  expect(await library.call('tasks.list', {})).toEqual([]);
  await library.call('tasks.cancel', { id: taskId });
  expect(await library.call('tasks.wait', { id: taskId })).toEqual(answer);
  await expect(library.call('tasks.wait', { id: 'other' })).rejects.toThrow(/no task/);
});

test.for(['files.export', 'sidecars.write'] as const)(
  '%s, once cancelled, answers with just what it wrote',
  async (name) => {
    const { library, ids, folder } = await libraryOf(8);
    const isExport = name === 'files.export';
    const running = library.call(name, { ids, taskId, ...(isExport && { folder }) });
    await expect(library.call('files.trash', { ids, taskId })).rejects.toThrow(/already running/);
    await library.call('tasks.cancel', { id: taskId });
    const { written, cancelled } = await running;
    const onDisk = isExport
      ? readdirSync(folder)
      : readdirSync(library.at('0')).filter((file) => file.endsWith('.xmp'));
    expect([cancelled, onDisk.length]).toEqual([true, Array.isArray(written) ? written.length : written]);
    expect(onDisk.length).toBeLessThan(8);
  },
);

test('Settle all, stopped part-way, finishes the group under way and leaves the others untouched', async () => {
  let listed: Task[] = [];
  const library = temporaryLibrary({
    async trash(path) {
      renameSync(path, join(library.trashFolder, basename(path)));
      if (basename(path) !== '2 b.jpg') return;
      listed = await library.call('tasks.list', {});
      await library.call('tasks.cancel', { id: taskId });
    },
  });
  const names = [1, 2, 3].map((group) => ['a', 'b', 'c'].map((copy) => `${group} ${copy}.jpg`));
  for (const [seed, [first, ...copies]] of names.entries()) {
    await library.write(first, { seed });
    for (const copy of copies) copyFileSync(library.at(first), library.at(copy));
  }
  await library.index('classic');
  const photos = await library.list();
  const groups = names
    .map((group) => group.map((name) => photos[name].id))
    .map(([keep, ...trash]) => ({ keep, trash }));
  await library.call('tags.add', { ids: groups.map(({ trash }) => trash[0]), tag: 'Printed' });

  const outcome = await library.call('duplicates.resolveExact', { groups, taskId });
  expect(listed).toMatchObject([{ id: taskId, done: 1, total: 3 }]);
  expect(outcome).toEqual({ trashed: 4, failures: [], cancelled: true });
  expect(readdirSync(library.photos).sort()).toEqual(['1 a.jpg', '2 a.jpg', ...names[2]]);
  expect(await library.names({ text: 'Printed' })).toEqual(['1 a.jpg', '2 a.jpg', '3 b.jpg']);
  expect(await library.call('duplicates.resolveExact', { groups: groups.slice(2) })).toEqual({
    trashed: 2,
    failures: [],
  });
});

test('closing the engine stops a trashing after the file under way', async () => {
  let closed: Promise<void> | undefined;
  const { library, ids } = await libraryOf(3, {
    async trash(path) {
      closed = library.engine.close();
      renameSync(path, join(library.trashFolder, basename(path)));
    },
  });
  expect(await library.call('files.trash', { ids })).toEqual({ trashed: 1, failures: [], cancelled: true });
  await library.reopen(() => closed);
  expect(await library.names()).toHaveLength(2);
});

test('whoever has asked for the status is told the next one, though it is the same as the last that was published', async () => {
  const library = temporaryLibrary();
  let published = 0;
  library.engine.onEvent((event) => event.type === 'status' && published++);
  await library.call('albums.create', { name: 'One' });
  const before = published;
  await library.call('status', {});
  await library.call('albums.create', { name: 'Two' });
  expect([before, published]).toEqual([1, 2]);
});
