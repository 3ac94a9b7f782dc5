// The user's export presets, and what the window last exported with. Both are settings, so backups hold them.
import { statSync } from 'node:fs';
import type { ExportChoices } from '../../../../shared/contract/exports.ts';
import { TesseraError } from '../../../../shared/errors.ts';
import {
  BUILT_IN_PRESETS,
  completeOptions,
  type ExportOptions,
  type ExportPreset,
  isPresetNamed,
  optionsError,
} from '../../../../shared/exporting.ts';
import { expandHome } from '../../../disk/expandHome.ts';
import type { Db } from '../../../library/db.ts';
import { listExportPresets, replaceExportPreset } from '../../../library/exportPresets.ts';
import { readSetting, writeSetting } from '../../../library/settings.ts';

export function checkedOptions(asked: Partial<ExportOptions>): ExportOptions {
  const options = completeOptions(asked);
  const error = optionsError(options);
  if (error) throw new TesseraError('invalid-input', error);
  return options;
}

function replacePreset(db: Db, name: string, preset?: ExportPreset): ExportPreset[] {
  if (BUILT_IN_PRESETS.some(isPresetNamed(name)))
    throw new TesseraError('invalid-input', `“${name}” is built in, and cannot be changed.`);
  db.write(['settings'], () => replaceExportPreset(db, name, preset));
  return listExportPresets(db);
}

export const savePreset = (db: Db, name: string, options: Partial<ExportOptions>) =>
  replacePreset(db, name, { name, options: checkedOptions(options) });

export function deletePreset(db: Db, name: string): ExportPreset[] {
  if (!listExportPresets(db).some(isPresetNamed(name)))
    throw new TesseraError('not-found', `There is no preset named “${name}”.`);
  return replacePreset(db, name);
}

export function rememberExport(db: Db, folder: string, asked: Partial<ExportOptions>): void {
  const options = { ...checkedOptions(asked), place: false, people: false };
  db.write(['settings'], () => writeSetting(db, 'lastExport', { folder: expandHome(folder), options }));
}

/** A folder that has gone is not offered, or it would be made again on the mount point of an unplugged drive. */
function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function exportChoices(db: Db): ExportChoices {
  const last = readSetting(db, 'lastExport');
  return {
    presets: listExportPresets(db),
    options: completeOptions(last?.options ?? {}),
    folder: last && isFolder(last.folder) ? last.folder : null,
  };
}
