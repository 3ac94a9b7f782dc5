import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { superviseEngine } from '../../src/main/hosts/common/supervisor.ts';
import { newVitals, watchVitals } from '../../src/main/hosts/common/vitals.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { ProcessLock } from '../../src/main/library/lock.ts';
import { temporaryLibrary } from '../support/library.ts';
import { runOnEngineThread, waitOnPipe } from './stall.ts';
import { runVictim } from './support.ts';

/** An engine that holds the indexing lock, with one photo that it has rated. */
async function supervised(hangMs?: number) {
  const library = temporaryLibrary();
  await library.write('a.jpg');
  await library.index('classic');
  const started = once(process, 'worker');
  const engine = superviseEngine({ libraryFolder: library.libraryFolder, hangMs });
  onTestFinished(() => engine.close());
  const notices: string[] = [];
  engine.onEvent((event) => event.type === 'notice' && notices.push(event.message));
  await engine.call('index.run', {});
  await engine.call('photos.rate', { ids: [await library.id('a.jpg')], rating: 3 });
  const [thread] = await started;
  return { library, engine, notices, thread };
}

function makePipe({ base }) {
  execFileSync('mkfifo', [join(base, 'pipe')]);
  return join(base, 'pipe');
}

test('an engine in an endless loop is restarted with a notice', async () => {
  const { library, engine, notices } = await supervised(3000);
  await runOnEngineThread('for (;;);');
  await expect(engine.call('status', {})).rejects.toThrow(/not responding/);
  await expect.poll(() => notices).toEqual([expect.stringMatching(/not responding.*was restarted/)]);
  await library.write('b.jpg', { seed: 2 });
  expect(await engine.call('index.run', {})).toMatchObject({ photos: 2 });
  expect(await library.names({ minRating: 3 })).toEqual(['a.jpg']);
});

test('a rejection without a handler costs neither the engine nor its undo history', async () => {
  const { engine, notices } = await supervised();
  await runOnEngineThread("Promise.reject('A stray rejection, made by a test');");
  expect(await engine.call('history.undo', {})).toMatchObject({ changed: 1 });
  expect(notices).toEqual([]);
});

describe.skipIf(process.platform === 'win32')('an engine that is stuck in native code', () => {
  test('is replaced by one that indexes, and keeps other processes from indexing', async () => {
    const { library, engine, notices, thread } = await supervised(3000);
    const pipe = makePipe(library);
    const lock = new ProcessLock(libraryPathsIn(library.libraryFolder).lock);
    const exited = once(thread, 'exit');
    await runOnEngineThread(waitOnPipe(pipe));
    try {
      await expect(engine.call('status', {})).rejects.toThrow(/not responding/);
      await expect.poll(() => notices).toEqual([expect.stringMatching(/was restarted.*quit Tessera/)]);
      await library.write('b.jpg', { seed: 2 });
      expect(await engine.call('index.run', {})).toMatchObject({ photos: 2 });
      expect(lock.tryToTake()).toBe(false);
    } finally {
      await writeFile(pipe, '');
    }

    await exited;
    await library.write('c.jpg', { seed: 3 });
    expect(await engine.call('index.run', {})).toMatchObject({ photos: 3 });
    expect(lock.tryToTake()).toBe(false);
    expect(notices).toHaveLength(1);
  });

  test('does not keep its process from ending', async () => {
    const library = temporaryLibrary();
    expect(await runVictim(['quitWhileStuck', library.libraryFolder, makePipe(library)])).toEqual(['closed']);
  });
});

describe('the watch on an engine', () => {
  const LIMIT_MS = 40_000;

  /** Returns a function that lets seconds pass, in each of which the engine shows this sign of life. */
  function watched() {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const [vitals, onHang] = [newVitals(), vi.fn()];
    watchVitals(vitals, LIMIT_MS, onHang);
    return function isHungAfter(seconds: number, sign?: keyof typeof vitals) {
      for (let second = 0; second < seconds; second++) {
        if (sign) vitals[sign][0]++;
        vi.advanceTimersByTime(1000);
      }
      return onHang.mock.calls.length > 0;
    };
  }

  test('leaves an idle engine alone, and one that waits half a minute for another process', () => {
    const isHungAfter = watched();
    expect([isHungAfter(3600, 'turns'), isHungAfter(30), isHungAfter(1, 'turns'), isHungAfter(30)]).not.toContain(true);
    expect(isHungAfter(11)).toBe(true);
  });

  test('gives work on the database ten minutes', () => {
    const isHungAfter = watched();
    expect([isHungAfter(590, 'statements'), isHungAfter(20, 'statements')]).toEqual([false, true]);
  });

  test('does not count the time that the computer slept', () => {
    const isHungAfter = watched();
    isHungAfter(1, 'turns');
    vi.setSystemTime(Date.now() + 8 * 3_600_000);
    expect(isHungAfter(5)).toBe(false);
  });
});
