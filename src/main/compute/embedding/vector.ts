// A model's vector for a whole photo, scaled to length 1 and kept as one byte a dimension.

/** The dimensions of DINOv2-small's tokens, and so the bytes of a `subject` descriptor. */
export const SUBJECT_LENGTH = 384;
/** A byte is VECTOR_ZERO + VECTOR_SCALE × the component, for every photo alike. Components past ±0.25 are rare. */
export const VECTOR_ZERO = 128;
export const VECTOR_SCALE = 500;
/** The scale of a `words` descriptor. SigLIP has a few components that are large in every picture. */
export const PHRASE_SCALE = 250;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

export function addScaled(sum: Float32Array, vector: Float32Array, factor: number): void {
  for (let channel = 0; channel < sum.length; channel++) sum[channel] += factor * vector[channel];
}

export function toUnitLength(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((component) => component / length);
}

export function encodeVector(vector: Float32Array, scale = VECTOR_SCALE): Uint8Array {
  return new Uint8Array(
    Uint8ClampedArray.from(toUnitLength(vector), (component) => VECTOR_ZERO + scale * component).buffer,
  );
}

export function decodeVector(bytes: Uint8Array, scale = VECTOR_SCALE): Float32Array {
  return Float32Array.from(bytes, (byte) => (byte - VECTOR_ZERO) / scale);
}
