import type { PresetName } from '../../../shared/contract/spatial.ts';
import { DEFAULT_LAYOUT, PRESETS } from '../../features/spatial/presets.ts';
import { kindOfPreset, LAYOUT, MOSAIC } from '../../indexing/describers/spatial.ts';
import { TreeStore } from '../../search/spatial/delta/store.ts';
import { MosaicStore } from '../../search/spatial/mosaic/store.ts';
import type { EngineContext } from '../context.ts';
import type { Picture } from '../pictures.ts';

/** Two, so that they can be shown side by side. */
const PRESETS_IN_MEMORY = 2;

const mosaicStore = ({ descriptors }: EngineContext) => descriptors.follow(MOSAIC, new MosaicStore());
const layoutStore = ({ descriptors }: EngineContext) => descriptors.follow(LAYOUT, new TreeStore(DEFAULT_LAYOUT));
/** The most recently used comes last. */
const presetStores = () => new Map<PresetName, () => TreeStore>();

export const mosaicsOf = (context: EngineContext) => context.shared(mosaicStore)();
export const layoutsOf = (context: EngineContext) => context.shared(layoutStore)();

function presetStore(context: EngineContext, preset: PresetName): TreeStore {
  const stores = context.shared(presetStores);
  const follow = stores.get(preset) ?? context.descriptors.follow(kindOfPreset(preset), new TreeStore(PRESETS[preset]));
  stores.delete(preset);
  stores.set(preset, follow);
  for (const oldest of [...stores.keys()].slice(0, -PRESETS_IN_MEMORY)) stores.delete(oldest);
  return follow();
}

/** The library's trees and the picture's own. A preset's are built first, if any are missing. */
export async function treesOf(context: EngineContext, picture: Picture, preset?: PresetName) {
  const kind = preset ? kindOfPreset(preset) : LAYOUT;
  if (preset) await context.descriptors.complete(kind);
  const tree = await context.descriptors.of(picture, kind);
  return { tree, store: preset ? presetStore(context, preset) : layoutsOf(context) };
}
