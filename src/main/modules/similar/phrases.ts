// Phrases as examples: how well each photo fits a description.
import { counted } from '../../../shared/plural.ts';
import { PHRASE_SCALE, toUnitLength, VECTOR_ZERO } from '../../compute/embedding/vector.ts';
import type { Likeness } from '../../compute/likeness.ts';
import { Nearest, type Neighbour } from '../../compute/nearest.ts';
import type { Scope } from '../../compute/scope.ts';
import { VectorStore } from '../../compute/vectors/store.ts';
import { isInstalled, notInstalled } from '../../models/catalogue.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { phraseDivider } from './algorithm/ranking/phraseDivider.ts';

/** A search runs again at each change to its trays, with the same phrases. */
const PHRASES_KEPT = 200;

const phraseVectors = () => new Map<string, Float32Array>();

async function vectorOf(context: EngineContext, phrase: string): Promise<Float32Array> {
  const { workers, libraryPaths } = context;
  const vectors = context.shared(phraseVectors);
  const vector =
    vectors.get(phrase) ??
    toUnitLength(new Float32Array(await workers.run('embedPhrase', { modelsFolder: libraryPaths.models, phrase })));
  if (vectors.size >= PHRASES_KEPT) vectors.clear();
  vectors.set(phrase, vector);
  return vector;
}

export async function phraseLikeness(context: EngineContext, phrase: string, scope: Scope): Promise<Likeness> {
  if (!isInstalled(context.libraryPaths.models, 'words')) throw notInstalled('words');
  const vector = await vectorOf(context, phrase);
  // This store is never scanned by its codes, and signs are the smallest.
  const create = () => new VectorStore({ length: vector.length, bytesPerValue: 1, bySigns: true });
  const store = await storesOf(context).get({ kind: 'words', create });
  // A text lies far from every picture, so the quantised scan would prune nothing: every cosine is computed.
  const cosine = {
    query: vector.map(() => VECTOR_ZERO),
    weights: vector.map((component) => component / PHRASE_SCALE),
    power: 0,
  } as const;
  const distances = (ids: ArrayLike<number>) => store.measure(cosine, ids).map((value) => 1 - value);

  const unseen = scope.count - store.countIn(scope);
  return {
    features: 'learned',
    divider: phraseDivider,
    notes: unseen > 0 ? [`Words cannot find ${counted(unseen, 'photo')} that the model has not seen yet.`] : [],
    measure(ids): Neighbour[] {
      const measured = distances(ids);
      return ids.flatMap((id, index) => (Number.isNaN(measured[index]) ? [] : { id, distance: measured[index] }));
    },
    nearest(count) {
      const ids: number[] = [];
      for (let id = 0; id < scope.allowed.length; id++) if (scope.allowed[id]) ids.push(id);
      const measured = distances(ids);
      const nearest = new Nearest(count);
      for (let index = 0; index < ids.length; index++) nearest.offer(ids[index], measured[index]);
      return nearest.sorted();
    },
  };
}
