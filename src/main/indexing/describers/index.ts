import type { Pixels } from '../../compute/pixels.ts';
import { isInstalled } from '../../models/catalogue.ts';
import { learnedDescribers } from '../../modules/models/describers.ts';
import { spatialDescribers } from '../../modules/regions/describers.ts';
import { classicDescribers } from '../../modules/similar/describers.ts';
import type { Describer, Descriptors } from '../describer.ts';
import { duplicatesDescribers } from '../identity/describer.ts';

export const describers: readonly Describer[] = [
  ...duplicatesDescribers,
  ...classicDescribers,
  ...learnedDescribers,
  ...spatialDescribers,
];

/** The descriptors that are made along with the thumbnail. They need no model. */
export async function describeFirst(pixels: Pixels): Promise<Descriptors> {
  const descriptors: Descriptors = {};
  for (const describer of describers) {
    if (describer.when === 'first') Object.assign(descriptors, await describer.describe(pixels, ''));
  }
  return descriptors;
}

export function describerOf(kind: string): Describer {
  const describer = describers.find(({ kinds }) => kinds.includes(kind));
  if (!describer) throw new Error(`No describer makes ${kind}`);
  return describer;
}

/** Whether a describer runs without a search having asked for it. */
export function isDue({ when }: Describer, modelsFolder: string): boolean {
  return when === 'first' || (when !== 'asked' && isInstalled(modelsFolder, when));
}
