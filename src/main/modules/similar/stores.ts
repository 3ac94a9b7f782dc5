import { SUBJECT_LENGTH } from '../../compute/embedding/vector.ts';
import { type RowShape, VectorStore } from '../../compute/vectors/store.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { type FeatureSchema, lengthOf, repeatQualities } from './algorithm/features/schema.ts';

export const subjectSchema: FeatureSchema = {
  kind: 'subject',
  bytesPerValue: 1,
  power: 2,
  blocks: [{ qualities: repeatQualities(SUBJECT_LENGTH, 'subject'), importance: 1, whiteningExponent: 0 }],
};

export const shapeOf = (schema: FeatureSchema): RowShape => ({
  length: lengthOf(schema),
  bytesPerValue: schema.bytesPerValue,
  bySigns: schema.kind === subjectSchema.kind,
});

/** The store of a kind of descriptor, up to date. It is loaded when a search first needs it. */
export function storeOf(context: EngineContext, schema: FeatureSchema): Promise<VectorStore> {
  const create = () => new VectorStore(shapeOf(schema));
  return storesOf(context).get({ kind: schema.kind, create });
}
