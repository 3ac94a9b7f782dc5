// The protocol for a tag that learns.
import type { Engine } from '../../src/main/engine/engine.ts';
import type { FeatureSet } from '../../src/shared/contract/query.ts';
import type { Example } from '../../src/shared/contract/similar.ts';

export const FIRST_TAGGED = 5;
export const ANSWERED = 20;
const TAG = 'Benchmark';

export interface Pupil extends AsyncDisposable {
  tagId: number;
  /** Answers the photos that the tag is least sure of. */
  answer(): Promise<void>;
  /** Of the photos that have the tag and its good suggestions together. */
  score(): Promise<{ precision: number; recall: number }>;
}

/** Teaches a tag its first examples. The tag is deleted at the end. */
export async function teachTag(
  engine: Engine,
  like: Example[],
  right: Set<number>,
  features?: FeatureSet,
): Promise<Pupil> {
  const deleteTag = async () => {
    for (const { id, path } of await engine.call('tags.list', {}))
      if (path === TAG) await engine.call('tags.delete', { id });
  };
  await deleteTag();
  const { id: tagId } = await engine.call('suggestions.teach', { tag: TAG, like });
  const suggest = () => engine.call('suggestions.forTag', { tagId, features });
  return {
    tagId,
    async answer() {
      const asked = (await suggest()).unsure.slice(0, ANSWERED).map(({ id }) => id);
      await engine.call('suggestions.answer', {
        tagId,
        ...Object.groupBy(asked, (id) => (right.has(id) ? 'yes' : 'no')),
      });
    },
    async score() {
      const { matches, good } = await suggest();
      const { ids } = await engine.call('photos.layout', { filter: { tagIds: [tagId] } });
      const found = [...ids, ...matches.slice(0, good).map(({ id }) => id)];
      const hits = found.filter((id) => right.has(id)).length;
      return { precision: hits / found.length, recall: hits / right.size };
    },
    [Symbol.asyncDispose]: deleteTag,
  };
}
