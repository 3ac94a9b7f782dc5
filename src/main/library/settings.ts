import type { IngestChoices } from '../../shared/contract/ingest.ts';
import type { Settings } from '../../shared/contract/library.ts';
import type { ExportOptions, ExportPreset } from '../../shared/exporting.ts';
import type { Db } from './db.ts';

interface Stored extends Settings {
  /** Where a damaged database was put, or empty if it was missing, until the user has restored a backup or declined to. */
  setAsideAs: string | null;
  pausedStages: string[];
  exportPresets: ExportPreset[];
  /** The window's. */
  lastExport: { folder: string; options: ExportOptions } | null;
  /** Those of the last import from a card. */
  importChoices: IngestChoices | null;
  /** The last import did not reach its end, so the next of the same card goes on with it. */
  isImportCutOff: boolean;
}

const DEFAULTS: Stored = {
  theme: 'system',
  pairRawWithJpeg: false,
  writeSidecars: false,
  view: '',
  setAsideAs: null,
  pausedStages: [],
  exportPresets: [],
  lastExport: null,
  importChoices: null,
  isImportCutOff: false,
};

/** Stored as a library is made, so that older libraries and their backups keep the default that they had. */
export function writeNewLibrarySettings(db: Db): void {
  writeSetting(db, 'pairRawWithJpeg', true);
}

export function readSetting<Name extends keyof Stored>(db: Db, name: Name): Stored[Name] {
  const json = db.value<string>('SELECT value FROM settings WHERE name = ?', name);
  return json === undefined ? DEFAULTS[name] : JSON.parse(json);
}

export function writeSetting<Name extends keyof Stored>(db: Db, name: Name, value: Stored[Name]): void {
  db.run('REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value));
}

export function readSettings(db: Db): Settings {
  return {
    theme: readSetting(db, 'theme'),
    pairRawWithJpeg: readSetting(db, 'pairRawWithJpeg'),
    writeSidecars: readSetting(db, 'writeSidecars'),
    view: readSetting(db, 'view'),
  };
}
