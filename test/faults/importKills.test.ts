import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/shared/random.ts';
import { packet } from '../media/packets.ts';
import { contentsOf, namesIn, withoutHidden } from '../modules/ingest/support.ts';
import { type TestLibrary, temporaryLibrary } from '../support/library.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';
import { expectSound, FULL, mountDisk, runVictim } from './support.ts';

const KILLS = FULL ? 200 : 2;
const SHOTS = 8;
const random = seededRandom(Number(process.env.TESSERA_TEST_SEED ?? 1));

/** Each shot is a rated photo with a voice memo. Returns the hash of each file by the path that it should get. */
async function fillCard(card: string, batch: number, padding = 100_000) {
  rmSync(card, { recursive: true, force: true });
  for (let shot = 1; shot <= SHOTS; shot++) {
    const drawing = { seed: batch * SHOTS + shot, width: 48, height: 32, takenAt: `2024-06-01T14:0${shot}:00` };
    appendFileSync(await writePhoto(join(card, `${shot}.jpg`), drawing), Buffer.alloc(padding));
    writeFile(join(card, `${shot}.wav`), `memo ${batch} ${shot}`);
    writeFile(join(card, `${shot}.xmp`), packet('xap:Rating="4"'));
  }
  return Object.fromEntries(Object.entries(contentsOf(card)).map(([name, hash]) => [`Card ${batch}-${name}`, hash]));
}

const requestFor = ({ base, photos }: TestLibrary, batch: number) => ({
  source: join(base, 'card'),
  to: photos,
  pattern: String(batch),
  rename: `Card ${batch}-{n}`,
  tags: [`Cards/${batch}`],
  secondCopy: join(base, 'backup'),
});

test(`every file arrives exactly once, with its marks, through ${KILLS} kills`, { timeout: 3_600_000 }, async ({
  annotate,
}) => {
  const library = temporaryLibrary();
  let [kills, batches, patience] = [0, 0, 30];
  while (kills < KILLS) {
    const request = requestFor(library, batches);
    const expected = await fillCard(request.source, batches);
    const card = contentsOf(request.source);
    const copies = () => [request.to, request.secondCopy].map((folder) => contentsOf(join(folder, request.pattern)));

    // The same card may be cut off several times.
    do {
      const said = await runVictim(['ingest', library.libraryFolder, JSON.stringify(request)], random() * patience);
      // Only a kill that came in time counts, whatever the machine's speed.
      patience *= said.includes('done') ? 0.7 : 1.1;
      if (said.includes('done')) break;
      kills++;
      expectSound(library.libraryFolder);
      for (const copy of copies()) expect(expected).toMatchObject(withoutHidden(copy));
      if (random() < 0.5) continue;
      await library.reopen();
      const [first, second] = copies();
      expect(expected).toMatchObject(first);
      expect([Object.keys(first).length % 3, second]).toEqual([0, first]);
    } while (kills < KILLS && random() < 0.5);

    expect(await library.call('ingest.run', request)).toMatchObject({ failures: [] });
    expect([...copies(), contentsOf(request.source)]).toEqual([expected, expected, card]);
    expect(await library.call('ingest.last', {})).toEqual({ files: SHOTS });
    batches++;
  }
  await annotate(`${kills} kills on ${batches} cards`);

  expect(await library.index('classic')).toMatchObject({ photos: batches * SHOTS, problems: 0 });
  for (const { rating, tags, folder } of Object.values(await library.list()))
    expect([rating, tags.map(({ path }) => path)]).toEqual([4, [`Cards/${folder.subpath}`]]);
});

test('a kill between the names of one shot’s files is finished by the next launch', async () => {
  const library = temporaryLibrary();
  const request = requestFor(library, 0);
  await fillCard(request.source, 0);
  await runVictim(['ingest', library.libraryFolder, JSON.stringify(request), 'between-names']);
  expect(Object.keys(withoutHidden(contentsOf(library.photos)))).toHaveLength(1);

  await library.reopen();
  expect(namesIn(library.photos).map((name) => name.slice(-3))).toEqual(['jpg', 'wav', 'xmp']);
  expect(contentsOf(request.secondCopy)).toEqual(contentsOf(library.photos));
  await library.index('classic');
  expect(Object.values(await library.list({ lastImport: true }))).toMatchObject([
    { rating: 4, tags: [{ path: 'Cards/0' }] },
  ]);
});

test.for(['to', 'secondCopy'])(
  'a full disk under `%s` leaves whole shots, and the next import goes on',
  async (full, context) => {
    const disk = mountDisk(context);
    const library = temporaryLibrary();
    const request = { ...requestFor(library, 0), [full]: join(disk, 'photos') };
    const expected = await fillCard(request.source, 0, 1e6);
    const copies = () => [request.to, request.secondCopy].map((folder) => contentsOf(join(folder, '0')));
    writeFileSync(join(disk, 'ballast'), Buffer.alloc(7e6));

    const { imported, failures, interruption } = await library.call('ingest.run', request);
    expect(interruption).toMatch(/^The disk is full/);
    expect([imported > 0, imported + failures.length]).toEqual([true, SHOTS]);
    const [first, second] = copies();
    expect(expected).toMatchObject(first);
    expect([Object.keys(first).length, second]).toEqual([3 * imported, first]);

    rmSync(join(disk, 'ballast'));
    expect(await library.call('ingest.run', request)).toMatchObject({ skipped: imported, failures: [] });
    expect(copies()).toEqual([expected, expected]);
  },
);

test('an import that is killed as its last shot arrives is whole, so the next does not go on from it', async () => {
  const library = temporaryLibrary();
  const request = requestFor(library, 0);
  await writePhoto(join(request.source, '1.jpg'), { seed: 1 });
  await runVictim(['ingest', library.libraryFolder, JSON.stringify(request), 'between-names']);

  await library.reopen();
  await writePhoto(join(request.source, '2.jpg'), { seed: 2 });
  await library.call('ingest.run', { ...request, rename: 'Later {n}' });
  expect(namesIn(library.photos)).toEqual(['0/Card 0-1.jpg', '0/Later 1.jpg']);
  expect(await library.call('ingest.last', {})).toEqual({ files: 1 });
});
