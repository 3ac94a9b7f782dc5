// Phrases as examples: how well each photo fits a description.
import { counted } from '../../../shared/plural.ts';
import { toUnitLength, VECTOR_ZERO, WORDS_SCALE } from '../../compute/embedding/vector.ts';
import type { Likeness } from '../../compute/likeness.ts';
import { Nearest, type Neighbour } from '../../compute/nearest.ts';
import type { Scope } from '../../compute/scope.ts';
import { VectorStore } from '../../compute/vectors/store.ts';
import { isInstalled, notInstalled } from '../../models/catalogue.ts';
import type { EngineContext } from '../context.ts';

/** A search runs again at each change to its trays, with the same phrases. */
const PHRASES_KEPT = 200;

class Words {
  readonly #context: EngineContext;
  readonly #vectors = new Map<string, Float32Array>();
  #follow: (() => Promise<VectorStore>) | undefined;

  constructor(context: EngineContext) {
    this.#context = context;
  }

  async vectorOf(phrase: string): Promise<Float32Array> {
    const { workers, libraryPaths } = this.#context;
    const vector =
      this.#vectors.get(phrase) ??
      toUnitLength(new Float32Array(await workers.run('embedPhrase', { modelsFolder: libraryPaths.models, phrase })));
    if (this.#vectors.size >= PHRASES_KEPT) this.#vectors.clear();
    this.#vectors.set(phrase, vector);
    return vector;
  }

  store(length: number): Promise<VectorStore> {
    this.#follow ??= this.#context.descriptors.follow('words', new VectorStore({ length, bytesPerValue: 1 }));
    return this.#follow();
  }
}

const wordsOf = (context: EngineContext) => new Words(context);

export async function phraseLikeness(context: EngineContext, phrase: string, scope: Scope): Promise<Likeness> {
  if (!isInstalled(context.libraryPaths.models, 'words')) throw notInstalled('words');
  const words = context.shared(wordsOf);
  const vector = await words.vectorOf(phrase);
  const store = await words.store(vector.length);
  // A text lies far from every picture, so the store's sketch would prune nothing: every cosine is computed.
  const cosine = {
    query: vector.map(() => VECTOR_ZERO),
    weights: vector.map((component) => component / WORDS_SCALE),
    power: 0,
  } as const;
  const distances = (ids: ArrayLike<number>) => store.measure(cosine, ids).map((value) => 1 - value);

  const unseen = scope.count - store.countIn(scope);
  return {
    features: 'learned',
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
