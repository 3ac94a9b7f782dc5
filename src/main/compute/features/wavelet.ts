import { allocateZeros, copyIn } from '../scratch.ts';
import { type Plane, withTextureKernel } from './planes.ts';

const LEVELS = 3;
/** Three sums, of four lanes each. */
const FLOATS_A_BAND = 12;

export interface SubBand {
  /** The paper's texture feature. The signed mean of a detail band is about zero, so this is of magnitudes. */
  meanMagnitude: number;
  /** ImageGrouper's. */
  deviation: number;
}

function summarise(sums: Float32Array, coefficients: number): SubBand {
  const mean = (first: number) => (sums[first] + sums[first + 1] + sums[first + 2] + sums[first + 3]) / coefficients;
  return { meanMagnitude: mean(0), deviation: Math.sqrt(Math.max(0, mean(8) - mean(4) ** 2)) };
}

/**
 * The ten sub-bands of a three-level Haar wavelet: from the finest level, the detail across, down and diagonally,
 * and last the low band. Each level averages, so that all are in grey levels.
 */
export function subBands({ width, height, values }: Plane): SubBand[] {
  return withTextureKernel((kernel) => {
    const floats = kernel.allocate(4 * values.length);
    kernel.exports.toFloats(copyIn(kernel, values), values.length, floats);
    const bands: SubBand[] = [];
    for (let level = 0; level < LEVELS; level++) {
      const sums = allocateZeros(kernel, 4 * 4 * FLOATS_A_BAND);
      kernel.exports.haarLevel(floats, width >> level, height >> level, sums);
      for (let band = 0; band < (level === LEVELS - 1 ? 4 : 3); band++) {
        const ofBand = kernel.floats(sums + 4 * band * FLOATS_A_BAND, FLOATS_A_BAND);
        bands.push(summarise(ofBand, values.length / 4 ** (level + 1)));
      }
    }
    return bands;
  });
}
