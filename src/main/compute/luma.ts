/** The ITU-R BT.601 luma of the pixel that starts at byte `at`. Kernels use `simd/luma.as.ts`. */
export const lumaAt = (rgb: Uint8Array, at: number): number =>
  0.299 * rgb[at] + 0.587 * rgb[at + 1] + 0.114 * rgb[at + 2];
