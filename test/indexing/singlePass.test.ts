import { copyFileSync, rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import { describe, expect, test, vi } from 'vitest';
import { driveOf } from '../../src/main/indexing/scanning/drives.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { WorkerLost } from '../../src/main/workers/workerProcess.ts';
import { cameraFiles } from '../media/jpegWithPreview.ts';
import { temporaryLibrary } from '../support/library.ts';
import { giveModel, hasModel } from '../support/model.ts';
import { writeFile } from '../support/pictures.ts';
import { borrowWorker } from '../support/spareWorkers.ts';

vi.mock('../../src/main/indexing/scanning/drives.ts', { spy: true });

/** A library with the subject model and two photos. `jobs` notes what its workers are asked to look at. */
async function watchedWork(mode: 'once' | 'watch', { crashes = false } = {}) {
  const jobs: string[] = [];
  function getWorker(setup) {
    const worker = borrowWorker(setup);
    return {
      get alive() {
        return worker.alive;
      },
      stop: () => worker.stop(),
      run(job, input, options) {
        if (job === 'readPhoto' || job === 'describe')
          jobs.push(`${job} ${input.later?.names ?? input.kind ?? ''}`.trim());
        return crashes && input.later ? Promise.reject(new WorkerLost('it crashed')) : worker.run(job, input, options);
      },
    };
  }
  const library = temporaryLibrary({ mode, getWorker });
  giveModel(library.libraryFolder);
  for (const seed of [1, 2]) await library.write(`${seed}.jpg`, { seed });
  function learnt() {
    const derived = new Database(libraryPathsIn(library.libraryFolder).derived, { readonly: true });
    const table = derived.prepare("SELECT name FROM sqlite_schema WHERE name GLOB 'subject_v*'").pluck().get();
    const count = table ? derived.prepare(`SELECT count(*) FROM ${table}`).pluck().get() : 0;
    derived.close();
    return count;
  }
  return { library, jobs, learnt };
}

describe.skipIf(!hasModel)('with a model', () => {
  test('a command describes each new picture as it reads it, and only once', async () => {
    const { library, jobs, learnt } = await watchedWork('once');
    await library.index();
    expect(jobs.splice(0)).toEqual(['readPhoto subject', 'readPhoto subject']);
    expect(learnt()).toBe(2);

    copyFileSync(library.at('1.jpg'), library.at('copy.jpg'));
    await library.write('3.jpg', { seed: 3 });
    await library.index('classic');
    expect(jobs.filter((job) => job !== 'readPhoto')).toEqual([]);
    expect(learnt()).toBe(2);
  });

  test.each([
    ['a local', false, ['readPhoto', 'readPhoto', 'describe subject', 'describe subject']],
    ['a network', true, ['readPhoto subject', 'readPhoto subject']],
  ])('behind a window, the photos of %s drive', async (_, remote, expected) => {
    vi.mocked(driveOf).mockResolvedValue({ remote, countsBlocks: false });
    const { library, jobs, learnt } = await watchedWork('watch');
    await library.index();
    expect(jobs).toEqual(expected);
    expect(learnt()).toBe(2);
  });

  test('a worker that the model brings down costs no photo', async () => {
    const { library, learnt } = await watchedWork('once', { crashes: true });
    await library.index();
    expect(await library.names()).toEqual(['1.jpg', '2.jpg']);
    expect(learnt()).toBe(2);
  });

  test('a thumbnail that is made again in another way keeps what has been learnt', async () => {
    const { library, jobs } = await watchedWork('once');
    writeFile(library.at('camera.jpg'), (await cameraFiles()).whole);
    await library.index();
    const { pictureKey, thumbnail } = (await library.list())['camera.jpg'];
    await library.reopen(() => {
      const derived = new Database(libraryPathsIn(library.libraryFolder).derived);
      const table = derived.prepare("SELECT name FROM sqlite_schema WHERE name GLOB 'copy_summary_v*'").pluck().get();
      derived.prepare(`UPDATE ${table} SET bytes = zeroblob(length(bytes)) WHERE key = ?`).run(pictureKey);
      derived.close();
      rmSync(thumbnail);
    });
    jobs.length = 0;
    await library.index();
    expect(jobs).toEqual(['readPhoto']);
  });
});
