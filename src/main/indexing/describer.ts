import type { ModelName } from '../../shared/contract/models.ts';
import type { Pixels } from '../compute/pixels.ts';
import type { Enlarge } from '../media/reducedPicture.ts';
import type { Size } from '../media/size.ts';
import { isInstalled } from '../models/catalogue.ts';

interface DescribingContext {
  enlarge: Enlarge;
  /** The picture's width over its height, before any stretching. */
  aspect: number;
  modelsFolder: string;
}

/** Turns a photo's thumbnail into one or more kinds of descriptor, which the library stores by picture key. */
export interface Describer {
  /** Also names its stage in the status. */
  name: string;
  /** Shown with its progress. */
  label: string;
  /** Raise it when the output changes: the stored descriptors are then rebuilt in the background. */
  version: number;
  /** The keys of what `describe` returns, in lower case and underscores. Each is stored and loaded on its own. */
  kinds: readonly string[];
  /** `first`: along with the thumbnail. `asked`: once a search has needed it. A model: once that is installed. */
  when: 'first' | 'asked' | ModelName;
  /** The size to which the thumbnail is stretched for it. Without one, it gets the thumbnail as it is. */
  inputSize?: Size;
  /** It gets the original, reduced to this long side, and so waits for a photo that is offline. */
  originalSide?: number;
  /** Runs in a worker. The engine imports this object too, so anything heavy is imported inside the call. */
  describe(pixels: Pixels, context: DescribingContext): Descriptors | Promise<Descriptors>;
}

/** The code of the error for a thumbnail that is missing or does not decode, as after a power cut. */
export const BAD_THUMBNAIL = 'BAD_THUMBNAIL';

/** The same for an original that has gone or changed since it was indexed. */
export const BAD_ORIGINAL = 'BAD_ORIGINAL';

export type Descriptors = Record<string, Uint8Array>;

export function describerOf(describers: readonly Describer[], kind: string): Describer {
  const describer = describers.find(({ kinds }) => kinds.includes(kind));
  if (!describer) throw new Error(`No describer makes ${kind}`);
  return describer;
}

export const needsModel = ({ when }: Describer) => when !== 'first' && when !== 'asked';

/** Whether a describer runs without a search having asked for it. */
export function isDue({ when }: Describer, modelsFolder: string): boolean {
  return when === 'first' || (when !== 'asked' && isInstalled(modelsFolder, when));
}
