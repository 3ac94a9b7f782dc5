import { z } from 'zod';
import type { Topic } from '../topics.ts';

/** What a call does beside answering. */
interface Effects<Field extends PropertyKey = PropertyKey> {
  /** It adds or removes photos. Events do not tell that from indexing, whose changes the window shows at leisure. */
  showsAtOnce?: boolean;
  /** It changes files before it writes to the database, so a read-only library must refuse it at the start. */
  changesFiles?: boolean;
  /** It adds a step to the undo history: always, or when the count of this name in its answer is not zero. */
  addsUndoStep?: true | Field;
}

/** All that a call declares beside its types, as plain JSON. */
export interface Traits extends Effects {
  /** A query's answer is stale after a change to any of these. */
  topics?: Topic[];
  isTask?: boolean;
}

export interface Call<Schema extends z.ZodType, Output, Kind extends 'query' | 'edit' | 'task' | 'action'> {
  readonly input: Schema;
  readonly traits: Traits;
  /** These two carry types alone. */
  readonly output: Output;
  readonly kind: Kind;
}

/** A caller that wants to follow or cancel its task names it. Otherwise the engine does. */
export const taskId = z.string().min(1).max(100);

/** One entry of the contract: `takes({ id }).gives<Photo>().reads('photos')`. Input and output are plain JSON. */
export function takes<Shape extends z.ZodRawShape>(shape: Shape) {
  const input = z.strictObject(shape);
  type Input = typeof input;
  return {
    gives: <Output>() => ({
      /** A query, which changes nothing. */
      reads: (...topics: Topic[]) => ({ input, traits: { topics } }) as Call<Input, Output, 'query'>,
      /** An edit that undo can take back. It gives a `Change`. */
      edits: (effects: Effects<keyof Output> = {}) =>
        ({ input, traits: { addsUndoStep: 'changed', ...effects } }) as Call<Input, Output, 'edit'>,
      /** Long work, which reports progress and can be cancelled. It then answers with what it had done. */
      runsAsTask(effects: Effects<keyof Output> = {}) {
        const named = input.extend({ taskId: taskId.optional() });
        const call = { input: named, traits: { isTask: true, ...effects } };
        return call as Call<typeof named, Output & { cancelled?: true }, 'task'>;
      },
      /** Any other call. */
      acts: (effects: Effects<keyof Output> = {}) => ({ input, traits: effects }) as Call<Input, Output, 'action'>,
    }),
  };
}

export const id = z.int().positive();
export const ids = z.array(id);
/** Only a file or folder that the user picked, dropped or typed arrives as a path. */
export const path = z.string().min(1).max(32_767);
export const name = z.string().trim().min(1, 'A name cannot be empty').max(500);
