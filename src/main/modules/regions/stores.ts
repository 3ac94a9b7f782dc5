import type { PresetName } from '../../../shared/contract/regions.ts';
import type { Picture } from '../../indexing/pictures.ts';
import type { EngineContext } from '../context.ts';
import { DEFAULT_LAYOUT, PRESETS } from './algorithm/delta/presets.ts';
import { TreeStore } from './algorithm/delta/store.ts';
import { MosaicStore } from './algorithm/mosaic/store.ts';
import { kindOfPreset, LAYOUT, MOSAIC } from './describers.ts';

/** The last two presets stay in memory, to be shown side by side, unless together they take more than this. */
const MAX_BYTES = 256e6;

const mosaicStore = ({ descriptors }: EngineContext) => descriptors.follow(MOSAIC, new MosaicStore());
const layoutStore = ({ descriptors }: EngineContext) => descriptors.follow(LAYOUT, new TreeStore(DEFAULT_LAYOUT));
/** The most recently used comes last. */
const presetStores = () => new Map<PresetName, { store: TreeStore; follow: () => Promise<TreeStore> }>();

export const mosaicsOf = (context: EngineContext) => context.shared(mosaicStore)();
const layoutsOf = (context: EngineContext) => context.shared(layoutStore)();

function presetStore(context: EngineContext, preset: PresetName): Promise<TreeStore> {
  const stores = context.shared(presetStores);
  const store = stores.get(preset)?.store ?? new TreeStore(PRESETS[preset]);
  const follow = stores.get(preset)?.follow ?? context.descriptors.follow(kindOfPreset(preset), store);
  const before = [...stores].findLast(([name]) => name !== preset);
  stores.clear();
  const bytes = before && before[1].store.rows.slots.count * (before[1].store.bytesAPhoto + store.bytesAPhoto);
  if (before && Number(bytes) <= MAX_BYTES) stores.set(...before);
  stores.set(preset, { store, follow });
  return follow();
}

/** The library's trees and the picture's own. A preset's are built first, if any are missing. */
export async function treesOf(context: EngineContext, picture: Picture, preset?: PresetName) {
  const kind = preset ? kindOfPreset(preset) : LAYOUT;
  if (preset) await context.descriptors.complete(kind);
  const tree = await context.descriptors.of(picture, kind);
  return { tree, store: await (preset ? presetStore(context, preset) : layoutsOf(context)) };
}
