// Where the good matches of a region end. `npm run quality -- FOLDER regionDivider` measures these settings.
import type { FeatureSet } from '../../../shared/contract/query.ts';
import type { Neighbour } from '../../compute/nearest.ts';
import { dividerByLook, relativeDivider } from '../../compute/strength.ts';

/** Anywhere, each photo offers its best area and the best join the query, so wrong matches come closer too. */
const SUBJECT_MARGINS = { anywhere: { margin: 0.35, share: 0.6 }, inPlace: { margin: 0.15, share: 0.6 } };
/** Most libraries have many areas in roughly the same colours, whatever they show. */
const LOOK_MARGIN = 0.55;

export function regionDivider(features: FeatureSet, anywhere: boolean) {
  return (nearest: readonly Neighbour[], background: ArrayLike<number>): number =>
    features === 'learned'
      ? relativeDivider(nearest, background, SUBJECT_MARGINS[anywhere ? 'anywhere' : 'inPlace'])
      : dividerByLook(nearest, background, LOOK_MARGIN);
}
