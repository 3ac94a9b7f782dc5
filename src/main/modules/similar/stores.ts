import { SUBJECT_LENGTH } from '../../compute/embedding/vector.ts';
import { VectorStore } from '../../compute/vectors/store.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { alike, type FeatureSchema, lengthOf } from './algorithm/features/layout.ts';

export const subjectLayout: FeatureSchema = {
  kind: 'subject',
  bytesPerValue: 1,
  power: 2,
  blocks: [{ qualities: alike(SUBJECT_LENGTH, 'subject'), importance: 1, whiteningExponent: 0 }],
};

/** The store of a kind of descriptor, up to date. It is loaded when a search first needs it. */
export function storeOf(context: EngineContext, layout: FeatureSchema): Promise<VectorStore> {
  const create = () => new VectorStore({ length: lengthOf(layout), bytesPerValue: layout.bytesPerValue });
  return storesOf(context).get({ kind: layout.kind, create, use: 'usual' });
}
