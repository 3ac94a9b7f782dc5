// A process that works on a library until it is killed. It prints `working` first, then each edit that was acknowledged.

import fs, { renameSync, watch, writeSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename, join } from 'node:path';
import { openEngine } from '../../src/main/engine/engine.ts';
import { superviseEngine } from '../../src/main/hosts/common/supervisor.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { migrations } from '../../src/main/library/migrations/index.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { runOnEngineThread, waitOnPipe } from './stall.ts';

/** A step that takes a while and rewrites what the user made, as a real one might. */
export const SLOW_STEP = `
  CREATE TABLE held AS SELECT * FROM photo_tags;
  DELETE FROM photo_tags;
  CREATE TABLE filler AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000) SELECT i, zeroblob(100) FROM n;
  INSERT INTO photo_tags SELECT * FROM held;
  DROP TABLE held;
  DROP TABLE filler;`;

const say = (line) => writeSync(1, `${line}\n`);

const jobs = {
  async index(libraryFolder, photos) {
    const engine = openEngine({ libraryFolder, mode: 'once' });
    await engine.call('folders.add', { path: photos });
    say('working');
    await engine.call('index.run', {});
    await engine.close();
  },

  async tag(libraryFolder, prefix, count = 'Infinity') {
    const engine = openEngine({ libraryFolder, mode: 'once' });
    const { ids } = await engine.call('photos.layout', {});
    say('working');
    for (let index = 0; index < Number(count); index++) {
      await engine.call('tags.add', { ids, tag: `${prefix}/${index}` });
      say(`${prefix}/${index}`);
    }
    await engine.close();
  },

  /** Kills itself as soon as a file appears in the folder. */
  async export(libraryFolder, folder, what) {
    const engine = openEngine({ libraryFolder, mode: 'once' });
    const { ids } = await engine.call('photos.layout', {});
    watch(folder, () => process.kill(process.pid, 'SIGKILL'));
    if (what === 'a.jpg') await engine.call('files.export', { ids, folder });
    else if (what === 'zip' || what === 'gallery') await engine.call('files.export', { ids, folder, [what]: true });
    else await engine.call('data.export', { path: join(folder, what) });
  },

  /** Kills itself just before or after it moves the second file. */
  async trash(libraryFolder, trashFolder, moment) {
    let moves = 0;
    async function trash(path) {
      const dieIf = (now) => moves === 2 && moment === now && process.kill(process.pid, 'SIGKILL');
      moves++;
      dieIf('before');
      renameSync(path, join(trashFolder, basename(path)));
      dieIf('after');
    }
    const engine = openEngine({ libraryFolder, mode: 'once', trash });
    await engine.call('files.trash', { ids: (await engine.call('photos.layout', {})).ids });
  },

  /** Its work begins with the first copy. With `between-names` it kills itself once one file has its name. */
  async ingest(libraryFolder, request, moment) {
    if (moment === 'between-names') {
      const { linkSync } = fs;
      fs.linkSync = (from, to) => {
        linkSync(from, to);
        process.kill(process.pid, 'SIGKILL');
      };
      syncBuiltinESMExports();
    }
    const engine = openEngine({ libraryFolder, mode: 'once', processors: 1 });
    const stopListening = engine.onEvent((event) => {
      if (event.type !== 'task' || event.task.total === 0) return;
      stopListening();
      say('working');
    });
    await engine.call('ingest.run', JSON.parse(request));
    // The first line is never reported, and with nothing left to copy there has been none.
    say('\ndone');
    await engine.close();
  },

  async quitWhileStuck(libraryFolder, pipe) {
    const engine = superviseEngine({ libraryFolder, hangMs: 1000 });
    await engine.opened;
    say('working');
    await runOnEngineThread(waitOnPipe(pipe));
    await engine.close();
    say('closed');
  },

  migrate(libraryFolder) {
    say('working');
    openDatabase(libraryPathsIn(libraryFolder), [...migrations, ...Array(8).fill(SLOW_STEP)]).connection.close();
  },
};

if (process.argv[1] === import.meta.filename) await jobs[process.argv[2]](...process.argv.slice(3));
