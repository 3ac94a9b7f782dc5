import { join } from 'node:path';
import type { Engine } from '../../src/main/engine/engine.ts';
import type { Bench } from '../common/bench.ts';
import { mean, printTable } from '../common/figures.ts';
import { facesLibrary, halvesOf, labelOf, pairScores, personAt, writeGroupPhoto } from '../common/people.ts';

export const about = 'How well faces are grouped, and small ones join their people (downloads the faces model, 11 MB)';
export const onlyByName = true;

const FACE_WIDTHS = [80, 40, 30];
const FACES_A_PHOTO = 10;

async function groupsOf(engine: Engine, paths: string[]) {
  await engine.call('index.run', {});
  return new Map(await Promise.all(paths.map(async (path) => [path, await personAt(engine, path)] as const)));
}

/** Each person's first photo is kept out of the library, and then shown only in a group photo. */
async function smallFaces(paths: string[]) {
  await using library = await facesLibrary('small-faces');
  const { engine } = library;
  const people = [...Map.groupBy(paths, labelOf).values()];
  const known = people.filter(({ length }) => length > 1).map(([shown, ...others]) => ({ shown, others }));
  const copies = known.map(({ others }) => others.map(library.copyIn));
  for (const [stranger, other] of people) if (!other) library.copyIn(stranger);
  const groups = await groupsOf(engine, copies.flat());
  const ownGroup = copies.map(
    (own) => [...Map.groupBy(own, (path) => groups.get(path))].sort(([, a], [, b]) => b.length - a.length)[0][0],
  );

  const rows = [];
  for (const faceWidth of FACE_WIDTHS) {
    const placed: { path: string; centre: [number, number] }[] = [];
    for (let start = 0; start < known.length; start += FACES_A_PHOTO) {
      const path = join(library.photos, `group-${faceWidth}-${start}.jpg`);
      const members = known.slice(start, start + FACES_A_PHOTO).map(({ shown }) => shown);
      placed.push(...(await writeGroupPhoto(path, members, faceWidth)).map((centre) => ({ path, centre })));
    }
    await engine.call('index.run', {});
    const joined = await Promise.all(placed.map(({ path, centre }) => personAt(engine, path, centre)));
    rows.push({
      'Face width, px': faceWidth,
      Found: mean(joined.map((id) => Number(id !== undefined))),
      'Join their person': mean(joined.map((id, at) => Number(Boolean(id) && id === ownGroup[at]))),
      'Join another': mean(joined.map((id, at) => Number(id !== ownGroup[at] && ownGroup.includes(id ?? 0)))),
    });
    // Otherwise the larger copy of each face would help the smaller to join.
    const ids = await engine.call('photos.find', { paths: [...new Set(placed.map(({ path }) => path))] });
    const faces = await Promise.all(ids.map((id) => engine.call('faces.inPhoto', { photoId: id as number })));
    await engine.call('faces.remove', { ids: faces.flat().map(({ id }) => id) });
  }
  printTable(`${known.length} held-out people, each once in a photo of 12 megapixels`, rows);
}

export async function run({ folder }: Bench): Promise<void> {
  const [tuning, heldOut] = halvesOf(folder);
  {
    await using library = await facesLibrary('people');
    const score = async (Photos: string, paths: string[]) => {
      const groups = await groupsOf(library.engine, paths);
      return { Photos, Count: paths.length, ...pairScores(paths, (path) => groups.get(path)) };
    };
    const first = heldOut.map(library.copyIn);
    printTable('Pairs of faces in one group, without any answers', [
      await score('Held-out half', first),
      await score('Both halves', [...first, ...tuning.map(library.copyIn)]),
    ]);
  }
  await smallFaces(heldOut);
}
