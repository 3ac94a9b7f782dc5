import { z } from 'zod';

export interface Call<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  readonly input: Schema;
  /** Carries the type alone. */
  readonly output: Output;
}

/** One entry of the contract: `takes({ id }).gives<Photo>()`. Input and output are plain JSON. */
export function takes<Shape extends z.ZodRawShape>(shape: Shape) {
  const input = z.strictObject(shape);
  return { gives: <Output>() => ({ input }) as Call<typeof input, Output> };
}

export const id = z.int().positive();
export const ids = z.array(id);
/** Only a file or folder that the user picked, dropped or typed arrives as a path. */
export const path = z.string().min(1).max(32_767);
export const name = z.string().trim().min(1, 'A name cannot be empty').max(500);
