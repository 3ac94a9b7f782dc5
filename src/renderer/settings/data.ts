import { BACKUP_REASON_LABELS } from '../../shared/backupReasons.ts';
import type { Backup, ImportConflict } from '../../shared/contract/backups.ts';
import { FIELD_NAMES } from '../../shared/corrections.ts';
import { MAX_UPLOAD_BYTES } from '../../shared/limits.ts';
import { describeRating } from '../../shared/plural.ts';
import { desktop } from '../engine/client.ts';
import { attempt, offerUndo } from '../engine/edits.ts';
import { report } from '../files/report.tsx';
import { chooseFolder } from '../folders/actions.tsx';
import { countOf } from '../ui/format.ts';
import { confirm } from '../ui/questions.tsx';
import { toast, toastError } from '../ui/toast.tsx';
import { chooseFile, download } from './browserFiles.ts';

export const backupDate = ({ madeAt }: Backup): string =>
  new Date(madeAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const backupLabel = (backup: Backup): string => `${backupDate(backup)} · ${BACKUP_REASON_LABELS[backup.reason]}`;

export const backUpNow = () => attempt('backups.make', {}, () => toast('Backed up the library'));

export async function restoreBackup(backup: Backup): Promise<void> {
  const confirmed = await confirm({
    title: `Go back to ${backupDate(backup)}?`,
    message:
      'Folders, ratings, tags, albums and saved searches return to how they were then. Your photos do not change.',
    action: 'Restore',
    danger: true,
  });
  if (confirmed) await attempt('backups.restore', { name: backup.name }, () => toast('Restored the backup'));
}

export async function exportData(): Promise<void> {
  // Swedish writes a local time as 2024-06-01 14:03:00.
  const name = `Tessera ${new Date().toLocaleString('sv').replaceAll(':', '.')}.json`;
  if (!desktop) {
    await attempt('data.exportText', {}, ({ text }) => download(new File([text], name, { type: 'application/json' })));
    return;
  }
  const folder = await chooseFolder('Export ratings, tags and albums', 'Export here');
  if (folder) await attempt('data.export', { path: `${folder}/${name}` }, () => toast(`Wrote “${name}”`));
}

function describeConflict({ path, mark, library, file, kept }: ImportConflict) {
  function shown(value: ImportConflict['file']): string {
    if (mark === 'rating') return describeRating(Number(value));
    if (mark === 'favourite' || mark === 'picked')
      return `${value ? '' : 'not '}${mark === 'picked' ? 'picked' : 'a favourite'}`;
    return `${FIELD_NAMES[mark]} ${value}`;
  }
  const reason = `In the library: ${shown(library)}. In the file: ${shown(file)}. The ${kept}’s was kept.`;
  return { path, reason };
}

async function chooseAndImport() {
  if (desktop) {
    const path = await desktop.chooseFile('Import ratings, tags and albums');
    return path ? attempt('data.import', { path }) : undefined;
  }
  const file = await chooseFile('.json,application/json');
  if (file && file.size > MAX_UPLOAD_BYTES)
    throw new Error(`“${file.name}” is too large for a browser to send. Import it with “tessera import”.`);
  return file && attempt('data.importText', { name: file.name, text: await file.text() });
}

export async function importData(): Promise<void> {
  const change = await chooseAndImport().catch(toastError);
  if (!change) return;
  const { label, unmatched, conflicts } = change;
  const absent = `Not in this library: ${countOf(unmatched, 'photo')}, whose marks wait for their files.`;
  // Also with no photo matched, since the file may have brought albums, searches or presets.
  offerUndo({ ...change, label: unmatched > 0 ? `${label}. ${absent}` : label });
  if (conflicts.length > 0) report(label, [], conflicts.map(describeConflict));
}
