import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { typeOfName } from '../../src/main/media/fileNames.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { alterations, drawStatement, originalOf, reductions } from '../common/lookalikes.ts';

export const about =
  'Which files start ticked for the trash: plain reductions, and none that holds something of its own';

const PHOTOS = 100;
const STATEMENTS = 30;
const STATEMENT = 'statement, one digit changed';
const MAKERS = Object.entries({ ...reductions, ...alterations });

/** Each chosen photo gets two reductions and two alterations, named `<its number>_<kind>`. */
async function writeFiles(originals: string[], folder: string, seed: number): Promise<void> {
  const random = seededRandom(seed);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [number, path] of originals.entries()) {
    const original = await originalOf(path);
    for (const [kind, make] of [reductions, alterations].flatMap((each) => sample(Object.entries(each), 2, random))) {
      const { data, info } = await (await make(original, random)).toBuffer({ resolveWithObject: true });
      writeFileSync(join(folder, `${number}_${MAKERS.findIndex(([name]) => name === kind)}.${info.format}`), data);
    }
  }
  for (let number = 0; number < STATEMENTS; number++) {
    const statement = drawStatement(String(128_800 + number), { width: 800 + 2 * (number % 3) });
    if (number % 2) statement.jpeg({ quality: 40 + 2 * number });
    await statement.toFile(join(folder, `statement ${number}.${number % 2 ? 'jpg' : 'png'}`));
  }
  writeFileSync(join(folder, 'finished'), '');
}

export async function run({ folder, seed, queries = PHOTOS }: Bench): Promise<void> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => typeOfName(name) === 'jpeg',
  );
  const originals = sample(names.sort(), queries, seededRandom(seed)).map((name) => join(folder, name));
  const made = cacheFolder('spare', originals, seed, MAKERS.flat().map(String));
  if (!existsSync(join(made, 'finished'))) await writeFiles(originals, made, seed);

  await using library = await indexedLibrary([folder, made]);
  const { call } = library.engine;
  const { groups } = await call('duplicates.find', { kinds: ['copy'] });
  const proofs = await Promise.all(groups.map(({ ids }) => call('duplicates.prove', { ids })));
  const grouped = new Set(groups.flatMap(({ ids }) => ids));
  const spare = new Set(proofs.flatMap((proof) => proof.spare));

  function kindOf(path: string): string {
    if (!path.startsWith(made)) return 'originals';
    const [, maker] = /^\d+_(\d+)\./.exec(basename(path)) ?? [];
    return maker ? MAKERS[Number(maker)][0] : STATEMENT;
  }
  const row = (files: string, kinds = [files]) => {
    const ids = library.photos.filter(({ path }) => kinds.includes(kindOf(path))).map(({ id }) => id);
    const share = (set: Set<number>) => mean(ids.map((id) => Number(set.has(id))));
    return { files, count: ids.length, 'in a group of copies': share(grouped), spare: share(spare) };
  };
  const plain = Object.keys(reductions);
  const unique = [...Object.keys(alterations), STATEMENT, 'originals'];
  printTable('Should be spare', [...plain.map((kind) => row(kind)), row('all', plain)]);
  printTable('Must not be spare', [...unique.map((kind) => row(kind)), row('all', unique)]);
}
