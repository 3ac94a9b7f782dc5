import type { PresetName } from '../../../shared/contract/regions.ts';
import type { Picture } from '../../indexing/pictures.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { DEFAULT_LAYOUT, PRESETS } from './algorithm/delta/presets.ts';
import { TreeStore } from './algorithm/delta/store.ts';
import { MosaicStore } from './algorithm/mosaic/store.ts';
import { kindOfPreset, LAYOUT, MOSAIC } from './describers.ts';

export const mosaicsOf = (context: EngineContext) =>
  storesOf(context).get({ kind: MOSAIC, create: () => new MosaicStore() });

/** The library's trees and the picture's own. A preset's are built first, if any are missing. */
export async function treesOf(context: EngineContext, picture: Picture, preset?: PresetName) {
  const kind = preset ? kindOfPreset(preset) : LAYOUT;
  if (preset) await context.descriptors.complete(kind);
  const tree = await context.descriptors.of(picture, kind);
  const create = () => new TreeStore(preset ? PRESETS[preset] : DEFAULT_LAYOUT);
  return { tree, store: await storesOf(context).get({ kind, create }) };
}
