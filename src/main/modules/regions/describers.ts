import type { PresetName } from '../../../shared/contract/regions.ts';
import type { Describer } from '../../indexing/describer.ts';
import { featureTree } from './algorithm/delta/featureTree.ts';
import { DEFAULT_LAYOUT, PRESETS } from './algorithm/delta/presets.ts';
import { describeMosaic } from './algorithm/mosaic/mosaic.ts';

export const MOSAIC = 'mosaic';
export const LAYOUT = 'layout';

/** The name of a preset's describer, and of its one kind of descriptor. */
export const kindOfPreset = (preset: PresetName) => `tree_${preset}`;

export const regionsDescribers: Describer[] = [
  {
    name: 'spatial',
    label: 'Mapping colours',
    version: 1,
    kinds: [MOSAIC, LAYOUT],
    when: 'first',
    // Both need no more than this, and reading the whole thumbnail is most of their cost.
    inputSize: { width: 64, height: 64 },
    describe: (pixels, { aspect }) => ({
      [MOSAIC]: describeMosaic(pixels, aspect),
      [LAYOUT]: featureTree(pixels, DEFAULT_LAYOUT),
    }),
  },
  ...(Object.keys(PRESETS) as PresetName[]).map(
    (preset): Describer => ({
      name: kindOfPreset(preset),
      label: `Preparing the ${preset} preset`,
      version: 1,
      kinds: [kindOfPreset(preset)],
      when: 'asked',
      describe: (pixels) => ({ [kindOfPreset(preset)]: featureTree(pixels, PRESETS[preset]) }),
    }),
  ),
];
