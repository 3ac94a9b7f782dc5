import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openEngine } from '../../../src/main/engine/engine.ts';
import { IMAGE_GRAPH, WEIGHTS } from '../../../src/main/models/catalogue.ts';
import { mockHub, serve, status } from '../../models/hub.ts';
import { type TestLibrary, temporaryLibrary } from '../../support/library.ts';
import { giveModel, hasModel, publishedFolder } from '../../support/model.ts';

const subjectOf = async (library: TestLibrary) => (await library.call('models.list', {}))[0];
const leftovers = (library: TestLibrary) =>
  readdirSync(join(library.libraryFolder, 'models')).filter((name) => !name.endsWith('.lock'));

/** An installation that has got some bytes and gets no more. */
async function stalledInstallation() {
  const hub = await mockHub(serve(new Uint8Array(9000), 5000, 'stall'));
  const library = temporaryLibrary();
  const outcome = library.call('models.install', {}).catch((error) => error);
  await expect.poll(() => subjectOf(library)).toMatchObject({ state: 'downloading', receivedBytes: 5000 });
  return { hub, library, outcome };
}

test('a failed download leaves a working library, and says why', async () => {
  await mockHub(status(403));
  const library = temporaryLibrary();
  expect(await library.call('models.list', {})).toMatchObject([
    { model: 'subject', state: 'absent', downloadBytes: 88_249_960 },
    { model: 'words', state: 'absent' },
    { model: 'faces', state: 'absent', downloadBytes: 10_790_341 },
  ]);
  await expect(library.call('models.install', {})).rejects.toMatchObject({ code: 'download-failed' });
  expect(await subjectOf(library)).toMatchObject({ state: 'failed', message: expect.stringContaining('403') });
  await library.write('a.jpg');
  expect(await library.index()).toMatchObject({ photos: 1, notices: [] });
});

test('one download serves two calls, keeps other processes out, and is cancelled by removing', async () => {
  const { hub, library, outcome } = await stalledInstallation();
  const second = library.call('models.install', {}).catch((error) => error);
  const other = openEngine({ libraryFolder: library.libraryFolder, mode: 'once' });
  onTestFinished(() => other.close());
  await expect(other.call('models.remove', {})).rejects.toMatchObject({ code: 'conflict' });

  await library.call('models.remove', {});
  for (const error of [await outcome, await second]) expect(error.message).toBe('The installation was cancelled.');
  expect(await subjectOf(library)).toMatchObject({ state: 'absent', message: null });
  expect([hub.requests.length, leftovers(library)]).toEqual([1, []]);
});

test('a cancelled download is over by the time that its caller hears of it', async () => {
  const { library, outcome } = await stalledInstallation();
  const removal = library.call('models.remove', {});
  await outcome;
  expect(await subjectOf(library)).toMatchObject({ state: 'absent', message: null });
  await removal;
});

test('closing stops a download, and keeps its bytes for the next', async () => {
  const { library, outcome } = await stalledInstallation();
  await library.reopen();
  expect(await outcome).toMatchObject({ code: 'engine-stopped' });
  expect([(await subjectOf(library)).state, leftovers(library)]).toEqual(['absent', ['subject.partial']]);
});

test('where the runtime is missing, nothing is downloaded and the remedy is named', async () => {
  const { requests } = await mockHub(status(404));
  const hide = `import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => next(name.replace('onnxruntime-node', 'not-installed'), context) });`;
  vi.stubEnv('NODE_OPTIONS', `--import=data:text/javascript,${encodeURIComponent(hide)}`);
  const library = temporaryLibrary();
  await expect(library.call('models.install', {})).rejects.toThrow('npm install --ignore-scripts');
  expect([(await subjectOf(library)).state, requests]).toEqual(['unsupported', []]);
  await library.write('a.jpg');
  expect(await library.index()).toMatchObject({ photos: 1, notices: [] });
});

describe.skipIf(!hasModel)('with the subject model', () => {
  test('a download is reported step by step, and then photos are learnt', async () => {
    await mockHub(serve(readFileSync(join(publishedFolder, WEIGHTS))));
    const library = temporaryLibrary();
    const states = new Set();
    library.engine.onEvent(async (event) => {
      if (event.type === 'changed' && event.topics.includes('models')) states.add((await subjectOf(library)).state);
    });
    await library.call('models.install', {});
    await expect.poll(() => [...states]).toEqual(['downloading', 'preparing', 'installed']);
    await library.write('a.jpg');
    expect(await library.index('learned')).toMatchObject({ photos: 1, progress: [], notices: [] });

    await library.call('models.remove', {});
    expect([(await subjectOf(library)).state, leftovers(library)]).toEqual(['absent', []]);
  });

  test('a damaged model is named, blames no photo, and is mended by installing it again', async () => {
    const library = temporaryLibrary();
    giveModel(library.libraryFolder);
    truncateSync(join(library.libraryFolder, 'models/subject', IMAGE_GRAPH), 100_000);
    await library.write('a.jpg');
    await expect(library.index('learned')).rejects.toThrow('DINOv2-small is damaged');
    expect(await library.call('status', {})).toMatchObject({ photos: 1, problems: 0 });

    await library.call('models.remove', {});
    await library.call('models.install', { from: publishedFolder });
    expect(await library.index('learned')).toMatchObject({ progress: [], notices: [] });
  });
});
