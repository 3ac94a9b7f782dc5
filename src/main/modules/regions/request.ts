import type { FeatureSet, Results } from '../../../shared/contract/query.ts';
import type { Scope } from '../../compute/scope.ts';
import type { Picture } from '../../indexing/pictures.ts';

/** What every search by region is asked. */
export interface RegionRequest {
  picture: Picture;
  scope: Scope;
  /** The query's own photos, which are no results. */
  except: number[];
  top: number;
  features?: FeatureSet;
  /** The region is the whole query, so the model can afford to look at it close up. */
  isAlone?: boolean;
}

export type Answer = Omit<Results, 'ms'>;
