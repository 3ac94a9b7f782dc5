import type { Pixels } from '../../features/pixels.ts';
import type { Describer, Descriptors } from '../describer.ts';

export const describers: readonly Describer[] = [];

/** The descriptors that are made along with the thumbnail. They need no model. */
export async function describeFirst(pixels: Pixels): Promise<Descriptors> {
  const descriptors: Descriptors = {};
  for (const describer of describers) {
    if (describer.when === 'first') Object.assign(descriptors, await describer.describe(pixels, ''));
  }
  return descriptors;
}
