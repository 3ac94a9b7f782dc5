import { copyFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Engine, openEngine } from '../../src/main/engine/engine.ts';
import { migrations } from '../../src/main/library/migrations/index.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { medianMilliseconds, millisecondsOf, printTable } from '../common/figures.ts';
import { manyFiles } from '../common/manyFiles.ts';

export const about = 'first indexing, rescans, listings, edits and watching, on as many real files as --sizes says';
export const onlyByName = true;

const thrice = (work: () => unknown) => medianMilliseconds([1, 2, 3], work);

async function timeCalls(engine: Engine): Promise<Record<string, number>> {
  const { ids } = await engine.call('photos.layout', {});
  const some = ids.slice(0, 1000);
  const times = {
    'Rescan of unchanged files': await thrice(() => engine.call('index.run', {})),
    Timeline: await thrice(() => engine.call('photos.layout', {})),
    'Sort by name': await thrice(() => engine.call('photos.layout', { sort: { by: 'name', descending: false } })),
    'Search box': await thrice(() => engine.call('photos.layout', { filter: { text: 'roll 3' } })),
    'Folder tree': await thrice(() => engine.call('folders.list', {})),
    'Tag 1,000 photos': await millisecondsOf(() => engine.call('tags.add', { ids: some, tag: 'Timed/Some' })),
    'Tag every photo': await millisecondsOf(() => engine.call('tags.add', { ids, tag: 'Timed/All' })),
    'Tag tree': await thrice(() => engine.call('tags.list', {})),
    'Undo tagging every photo': await millisecondsOf(() => engine.call('history.undo', {})),
  };
  await engine.call('history.undo', {});
  return times;
}

async function timeWatching(engine: Engine, folder: string): Promise<Record<string, number>> {
  const [existing, added, renamed] = ['roll 0/IMG_0.jpg', 'roll 0/new.jpg', 'renamed.jpg'].map((name) =>
    join(folder, name),
  );
  const shows = async (path: string, wanted: boolean) => {
    while (Boolean((await engine.call('photos.find', { paths: [path] }))[0]) !== wanted) await sleep(10);
  };
  const timeUntil = (change: () => void, path: string, wanted: boolean) =>
    millisecondsOf(() => {
      change();
      return shows(path, wanted);
    });
  // The first change also waits for the watches to be set, and for the scan that follows them.
  await engine.call('index.run', {});
  await timeUntil(() => copyFileSync(existing, added), added, true);
  await timeUntil(() => rmSync(added), added, false);
  await engine.call('index.run', {});
  return {
    'An added file shows': await timeUntil(() => copyFileSync(existing, added), added, true),
    'A moved file shows': await timeUntil(() => renameSync(added, renamed), renamed, true),
    'A deleted file leaves': await timeUntil(() => rmSync(renamed), renamed, false),
  };
}

export async function run(bench: Bench): Promise<void> {
  const rows = new Map<string, Record<string, string | number>>();
  for (const size of bench.sizes) {
    const folder = await manyFiles(bench, size);
    const libraryFolder = cacheFolder('library', migrations.length, folder);
    const once = openEngine({ libraryFolder, mode: 'once' });
    const isNew = (await once.call('status', {})).photos === 0;
    await once.call('folders.add', { path: folder });
    const indexing = await millisecondsOf(() => once.call('index.run', {}));
    const times = { ...(isNew && { 'First indexing, per photo': indexing / size }), ...(await timeCalls(once)) };
    await once.close();

    const watching = openEngine({ libraryFolder, mode: 'watch' });
    Object.assign(times, await timeWatching(watching, folder));
    await watching.close();
    for (const [work, ms] of Object.entries(times))
      rows.set(work, { Work: work, ...rows.get(work), [`${size.toLocaleString('en')} files`]: ms });
  }
  printTable('The library, in milliseconds', [...rows.values()]);
}
