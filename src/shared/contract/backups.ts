import { z } from 'zod';
import type { CorrectedField } from '../corrections.ts';
import { path, takes } from './call.ts';
import type { Change } from './organise.ts';

export type BackupReason = 'daily' | 'manual' | 'before-import' | 'before-restore' | 'before-upgrade';

export interface Backup {
  name: string;
  madeAt: string;
  reason: BackupReason;
}

/** A mark that the library and an imported file give differently. The newer is kept, or the library's if a time is not known. */
export interface ImportConflict {
  path: string;
  mark: 'rating' | 'favourite' | 'picked' | CorrectedField;
  /** A correction is given in words. */
  library: number | boolean | string;
  file: number | boolean | string;
  kept: 'library' | 'file';
}

/** `unmatched` counts the file's photos that are not in this library. */
type DataImported = Change & { unmatched: number; conflicts: ImportConflict[] };

export const backupsCalls = {
  /** Last made first. */
  'backups.list': takes({}).gives<Backup[]>().reads('settings', 'marks', 'folders'),
  /** Answers as `backups.list` does. */
  'backups.make': takes({}).gives<Backup[]>().acts({ changesFiles: true }),
  'backups.restore': takes({ name: z.string() }).gives<void>().acts({ changesFiles: true, showsAtOnce: true }),
  /** Writes all that the user made to one JSON file. Never overwrites. */
  'data.export': takes({ path }).gives<{ photos: number }>().acts(),
  /** Merges such a file in. */
  'data.import': takes({ path }).gives<DataImported>().edits({ changesFiles: true, addsUndoStep: true }),
  /** The same two for a browser, whose files have no paths. */
  'data.exportText': takes({}).gives<{ text: string }>().acts(),
  'data.importText': takes({ name: z.string().max(1000), text: z.string() })
    .gives<DataImported>()
    .edits({ changesFiles: true, addsUndoStep: true }),
};
