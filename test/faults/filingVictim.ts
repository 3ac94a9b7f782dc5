// Renames and moves at random until it is killed, from outside or by itself after so many changes to the disk.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { seededRandom } from '../../src/shared/random.ts';
import { flatten } from '../../src/shared/trees.ts';

const [libraryFolder, seed, changesToLive, links] = process.argv.slice(2);
const random = seededRandom(Number(seed));
const oneOf = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];

// As on FAT.
if (links === 'no-links') {
  fs.linkSync = () => {
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  };
}
// A clock would mostly strike while the disk is being synced.
let left = Number.POSITIVE_INFINITY;
for (const name of ['linkSync', 'unlinkSync', 'renameSync', 'mkdirSync', 'rmdirSync', 'closeSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    const result = original(...args);
    if (--left === 0) process.kill(process.pid, 'SIGKILL');
    return result;
  };
}
syncBuiltinESMExports();

const { openEngine } = await import('../../src/main/engine/engine.ts');
const { call } = openEngine({ libraryFolder, mode: 'once' });
const { ids: all } = await call('photos.layout', {});
await call('filing.preview', { ids: [], pattern: 'x' });
fs.writeSync(1, 'working\n');
left = Number(changesToLive);

for (;;) {
  const roots = await call('folders.list', {});
  const tops = roots.map(({ id }) => ({ id, subpath: '' }));
  const folders = roots.flatMap(({ id, children }) => flatten(children).map(({ subpath }) => ({ id, subpath })));
  const ids = all
    .map((id) => ({ id, rank: random() }))
    .filter(({ rank }) => rank < 0.7)
    .sort((a, b) => a.rank - b.rank)
    .map(({ id }) => id);
  const name = oneOf(['x', 'y', 'z']);
  const answer = await oneOf<() => Promise<object | null>>([
    () => call('filing.rename', { ids, pattern: oneOf(['p{n}', 'p{n}', 'P{n}', 'same']) }),
    () => call('filing.move', { ids, to: { ...oneOf(tops), subpath: name } }),
    () => call('filing.move', { ids, to: oneOf(folders) }),
    () => call('filing.moveFolder', { folder: oneOf(folders), to: oneOf(tops) }),
    () => call('filing.renameFolder', { folder: oneOf(folders), name }),
    () => call('history.undo', {}),
    () => call('filing.putBack', {}),
  ])();
  // What was last moved may have gone elsewhere with its folder.
  const { failures = [] } = (answer ?? {}) as { failures?: { reason: string }[] };
  if (failures.some(({ reason }) => !reason.includes('moved or deleted since')))
    throw new Error(JSON.stringify(failures));
}
