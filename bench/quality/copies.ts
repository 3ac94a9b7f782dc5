import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { typeOfName } from '../../src/main/media/fileNames.ts';
import type { DuplicateGroup } from '../../src/shared/contract/duplicates.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { combinedEdits, editedCopy, edits } from '../common/edits.ts';
import { mean, printTable } from '../common/figures.ts';
import { type BenchLibrary, indexedLibrary, type LabelledPhoto } from '../common/libraries.ts';
import { drawPage, pageKinds } from '../common/pages.ts';

export const about = 'Edited copies found among other shots of the same scenes, and pages that are not copies';

const PHOTOS_COPIED = 200;
const PAGES_OF_EACH_KIND = 15;
const COMBINED = 'three at once';
const KINDS = [...edits, COMBINED] as const;

/** Each chosen photo gets three copies, named `<its number>_<edit>.jpg`. */
async function writeCopies(
  originals: string[],
  folder: string,
  { seed, queries = PHOTOS_COPIED }: Bench,
): Promise<void> {
  const random = seededRandom(seed);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [number, path] of sample([...originals.entries()], queries, random)) {
    for (const kind of sample(KINDS, 3, random)) {
      const copy = await editedCopy(path, kind === COMBINED ? combinedEdits(random) : [kind], random);
      writeFileSync(join(folder, `${number}_${kind}.jpg`), copy);
    }
  }
  for (const kind of pageKinds) {
    for (let page = 0; page < PAGES_OF_EACH_KIND; page++)
      await drawPage(kind, random).toFile(join(folder, `${kind} ${page}.jpg`));
  }
  writeFileSync(join(folder, 'finished'), '');
}

export interface Planted extends BenchLibrary {
  originals: string[];
  /** Where the copies and the pages lie. */
  folder: string;
  /** The photos that have no planted copy. */
  uncopied: LabelledPhoto[];
}

/** The benchmark's photos with their edited copies and the pages, indexed. */
export async function plantCopies(bench: Bench): Promise<Planted> {
  const names = readdirSync(bench.folder, { recursive: true, encoding: 'utf8' });
  const originals = names
    .filter((name) => typeOfName(name) === 'jpeg')
    .sort()
    .map((name) => join(bench.folder, name));
  const folder = cacheFolder('copies', originals, bench.seed, bench.queries, KINDS);
  if (!existsSync(join(folder, 'finished'))) await writeCopies(originals, folder, bench);
  const library = await indexedLibrary([bench.folder, folder]);
  const copied = new Set(readdirSync(folder).map((name) => originals[Number(name.split('_')[0])]));
  const uncopied = library.photos.filter(({ path }) => !path.startsWith(folder) && !copied.has(path));
  return { ...library, originals, folder, uncopied };
}

/** A photo from elsewhere is a true photo of its own. */
export function printScores({ originals, folder, ...library }: Planted, groups: DuplicateGroup[]): void {
  const idOf = new Map(library.photos.map(({ path, id }) => [path, id]));
  const photos = new Map(
    library.photos.map(({ id, path, label, pictureKey }) => {
      const isMade = path.startsWith(folder);
      const [, number, edit] = (isMade && /^(\d+)_(.+)\.jpg$/.exec(basename(path))) || [];
      return [id, { id, edit, pictureKey, label, isMade, original: idOf.get(originals[Number(number)]) ?? id }];
    }),
  );
  const photo = (id: number) =>
    photos.get(id) ?? { id, edit: '', pictureKey: `${id}`, label: `${id}`, isMade: false, original: id };
  // Identical files in the folder itself are one true photo.
  const truthOf = (id: number) => photo(photo(id).original).pictureKey;
  const ofKind = (wanted: string) => groups.filter(({ kind }) => kind === wanted).map(({ ids }) => ids);
  const [copyGroups, similarGroups] = [ofKind('copy'), ofKind('similar')];
  const isFound = (id: number) =>
    copyGroups.some((ids) => ids.includes(id) && ids.some((other) => photo(other).pictureKey === truthOf(id)));

  const copies = [...photos.values()].filter(({ edit }) => edit);
  const row = (edit: string, chosen: typeof copies) => ({
    edit,
    copies: chosen.length,
    found: mean(chosen.map(({ id }) => Number(isFound(id)))),
  });
  printTable('Copies in one group with their original', [
    ...KINDS.map((kind) =>
      row(
        kind,
        copies.filter(({ edit }) => edit === kind),
      ),
    ),
    row('all', copies),
  ]);

  const isOne = <Value>(ids: number[], by: (id: number) => Value) => Number(new Set(ids.map(by)).size === 1);
  const isPage = (id: number) => photo(id).isMade && !photo(id).edit;
  printTable('Groups', [
    {
      'of copies': copyGroups.length,
      'holding one true photo': mean(copyGroups.map((ids) => isOne(ids, truthOf))),
      'of similar shots': similarGroups.length,
      'from one folder': mean(similarGroups.map((ids) => isOne(ids, (id) => photo(photo(id).original).label))),
      largest: Math.max(...groups.map(({ ids }) => ids.length)),
      'pages in any group': new Set(groups.flatMap(({ ids }) => ids.filter(isPage))).size,
    },
  ]);
}

export async function run(bench: Bench): Promise<void> {
  await using planted = await plantCopies(bench);
  printScores(planted, (await planted.engine.call('duplicates.find', {})).groups);
}
