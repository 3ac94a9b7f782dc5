import type { z } from 'zod';
import type { Example, examplesQuery } from '../../../shared/contract/similar.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/plural.ts';
import type { Groups } from '../../compute/groups.ts';
import type { Scope } from '../../compute/scope.ts';
import type { EngineContext } from '../context.ts';

export type Query = z.output<typeof examplesQuery>;

function isGone(context: EngineContext, example: Example, { allowed }: Scope): boolean {
  if ('source' in example && 'photoId' in example.source && allowed[example.source.photoId] === 1) return false;
  try {
    if ('source' in example) context.pictures.resolve(example.source);
    return false;
  } catch (error) {
    if (error instanceof TesseraError && error.code === 'not-found') return true;
    throw error;
  }
}

/**
 * The examples that count. One that has left the library is skipped, so that a saved search keeps working, and one
 * that is in several groups stays in the first.
 */
export function readGroups(
  context: EngineContext,
  query: Query,
  scope: Scope,
): { groups: Groups<Example>; notes: string[] } {
  if (query.like.length === 0) {
    throw new TesseraError(
      'no-positive',
      'Add at least one example to “More like”: a search needs something to look for.',
    );
  }
  const groupOf = new Map<string, Example[]>();
  let [gone, repeated] = [0, 0];
  const [positive, negative, neutral] = [query.like, query.unlike, query.neutral].map((group) =>
    group.filter((example) => {
      const key = JSON.stringify(example);
      const earlier = groupOf.get(key);
      if (earlier) {
        repeated += Number(earlier !== group);
        return false;
      }
      groupOf.set(key, group);
      const isKept = !isGone(context, example, scope);
      gone += Number(!isKept);
      return isKept;
    }),
  );
  if (positive.length === 0) {
    throw new TesseraError(
      'not-found',
      'The photos to look for are no longer in the library. Add another example to “More like”.',
    );
  }

  const notes: string[] = [];
  if (gone > 0) notes.push(`Left out: ${counted(gone, 'example')} no longer in the library.`);
  if (repeated > 0)
    notes.push('An example that is in two groups counts only in the first of “More like”, “Less like” and “Not sure”.');
  return { groups: { positive, negative, neutral }, notes };
}
