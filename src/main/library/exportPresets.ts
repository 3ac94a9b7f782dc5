import { BUILT_IN_PRESETS, type ExportPreset, isPresetNamed } from '../../shared/exporting.ts';
import type { Db } from './db.ts';
import { readSetting, writeSetting } from './settings.ts';
import { compareNames } from './trees.ts';

/** Those that are built in, and then the user's. */
export const listExportPresets = (db: Db): ExportPreset[] => [...BUILT_IN_PRESETS, ...readSetting(db, 'exportPresets')];

/** Puts `preset`, or nothing, in the place of the user's preset of this name. */
export function replaceExportPreset(db: Db, name: string, preset?: ExportPreset): void {
  const others = readSetting(db, 'exportPresets').filter((other) => !isPresetNamed(name)(other));
  writeSetting(db, 'exportPresets', others.concat(preset ?? []).sort(compareNames));
}
