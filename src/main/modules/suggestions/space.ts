// The descriptors that tags learn from.
import type { FeatureSet } from '../../../shared/contract/query.ts';
import { examplesQuery } from '../../../shared/contract/similar.ts';
import type { EngineContext } from '../context.ts';
import { rankingParts } from '../similar/index.ts';

/** The subject alone where it is known, as a search would choose, and otherwise the look. Call it within a search. */
export async function spaceOf(context: EngineContext, wanted?: FeatureSet) {
  const parts = await rankingParts();
  const listed = context.scopeOf({});
  const plan = await parts.planFor(context, examplesQuery.parse({ features: wanted, subject: 1 }), listed);
  const [{ schema, store }] = plan.parts;
  const positive = [new Uint8Array(store.shape.length * store.shape.bytesPerValue)];
  return {
    parts,
    schema,
    store,
    features: plan.features,
    /** Weights that favour no photo, under which typical photos lie 1 apart. Its query means nothing. */
    even: () => parts.autoWeights({ schema, store, share: 1, examples: { positive, negative: [], neutral: [] } }, []),
    /** The members of a stack would count its picture twice. */
    isUsable: (id: number) => listed.allowed[id] === 1 && store.has(id),
  };
}

export type Space = Awaited<ReturnType<typeof spaceOf>>;
