import { DescriptorTable } from '../../src/main/library/descriptors.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { encodeFaces, FACES } from '../../src/main/modules/people/algorithm/descriptor.ts';
import { facesDescriber } from '../../src/main/modules/people/describer.ts';
import { faceExample } from '../../src/shared/faces.ts';
import type { Bench } from '../common/bench.ts';
import { printTable } from '../common/figures.ts';
import { FACES_A_PHOTO, madeUpFaces } from '../common/madeUpFaces.ts';
import { facesLibrary, pairScores } from '../common/people.ts';

export const about = 'Grouping, listing and naming made-up faces, as many as `--sizes` (downloads the faces model)';
export const onlyByName = true;

async function measure(size: number, seed: number) {
  await using library = await facesLibrary('many-faces');
  const { engine } = library;
  const db = openDatabase(libraryPathsIn(library.libraryFolder));
  const table = new DescriptorTable(db, FACES, facesDescriber.version);
  const { labels, faces } = madeUpFaces(size + 100, seed);
  const addPhotos = (from: number, to: number) =>
    db.write(['photos'], () => {
      for (let at = from; at < to; at += FACES_A_PHOTO) {
        const key = `${at}`.padStart(32, '0');
        db.run(
          `INSERT INTO photos (folder_id, subpath, name, sort_key, inode, state, found_at, hash, picture_key, bytes, type, width, height, damaged, taken_at)
           VALUES (1, '', @key, @key, 0, 'shown', 0, @key, @key, 0, 'jpeg', 400, 300, 0, '2020-01-01T00:00:00')`,
          { key },
        );
        table.put(key, encodeFaces(faces.slice(at, at + FACES_A_PHOTO)));
      }
    });

  const rows: Record<string, string | number>[] = [];
  async function timed<Result>(Work: string, work: () => Promise<Result>): Promise<Result> {
    const [start, usage] = [performance.now(), process.cpuUsage()];
    const result = await work();
    const { user, system } = process.cpuUsage(usage);
    rows.push({ Work, ms: performance.now() - start, 'Processor, ms': (user + system) / 1000 });
    return result;
  }
  const catchUp = () => engine.call('faces.inPhoto', { photoId: 1 });
  addPhotos(0, size);
  await timed('Store and group all', catchUp);
  addPhotos(size, size + 100);
  await timed('Take in 100 more', catchUp);
  const [{ id, cover, photos }] = await timed('List people', () => engine.call('people.list', { minPhotos: 2 }));
  await timed('Questions', () => engine.call('people.questions', { id }));
  await timed('Search by a face', () => engine.call('search.examples', { query: { like: [faceExample(cover)] } }));
  await timed(`Name someone in ${photos} photos, and regroup`, () => engine.call('people.name', { id, name: 'Ann' }));

  const groups = db.values<number | null>('SELECT person_id FROM faces ORDER BY id');
  db.connection.close();
  const indexes = labels.map((label, at) => `${label}/${at}`);
  const { Precision, Recall } = pairScores(indexes, (name) => groups[Number(name.split('/')[1])]);
  printTable(`${size} faces: pair precision ${Precision.toFixed(4)}, recall ${Recall.toFixed(4)}`, rows);
}

export async function run({ sizes, seed }: Bench): Promise<void> {
  for (const size of sizes) await measure(size, seed);
}
