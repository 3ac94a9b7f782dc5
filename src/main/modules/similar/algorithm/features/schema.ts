import type { Quality } from '../../../../../shared/contract/similar.ts';

/** A run of features that were measured together. */
export interface FeatureBlock {
  /** For each feature, the qualities that it depends on. Switching any of them off cancels it. */
  qualities: readonly (readonly Quality[])[];
  /** The block's part in the `auto` metric, beside the others of its schema. */
  importance: number;
  /**
   * `auto` divides each feature by its spread to this power: 1 for features in different units, 0 for the components of
   * a vector, and in between for a histogram, whose nearly empty bins are mostly noise.
   */
  whiteningExponent: number;
}

/** What a kind of descriptor holds: whole numbers, block after block. */
export interface FeatureSchema<Part extends FeatureBlock = FeatureBlock> {
  kind: string;
  bytesPerValue: 1 | 2;
  /** How `auto` adds up differences: 1 for city-block, 2 for squared Euclidean. */
  power: 1 | 2;
  blocks: readonly Part[];
}

export function lengthOf({ blocks }: FeatureSchema): number {
  return blocks.reduce((length, { qualities }) => length + qualities.length, 0);
}

export function repeatQualities(count: number, ...qualities: Quality[]): Quality[][] {
  return Array.from({ length: count }, () => qualities);
}

/** A descriptor's values. Its bytes may be unaligned. */
export function valuesOf({ bytesPerValue }: Pick<FeatureSchema, 'bytesPerValue'>, bytes: Uint8Array): Float32Array {
  if (bytesPerValue === 1) return new Float32Array(bytes);
  const values = new Float32Array(bytes.length / 2);
  for (let index = 0; index < values.length; index++) values[index] = bytes[2 * index] | (bytes[2 * index + 1] << 8);
  return values;
}
