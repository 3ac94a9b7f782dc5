import { BACKUP_REASON_LABELS } from '../../shared/backupReasons.ts';
import type { Backup, ImportConflict } from '../../shared/contract/backups.ts';
import { describeRating } from '../../shared/plural.ts';
import { desktop } from '../engine/client.ts';
import { attempt, edit, undo } from '../engine/edits.ts';
import { report } from '../files/report.tsx';
import { chooseFolder } from '../folders/actions.tsx';
import { countOf } from '../ui/format.ts';
import { askName, confirm } from '../ui/questions.tsx';
import { toast } from '../ui/toast.tsx';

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
  const folder = await chooseFolder('Export ratings, tags and albums', 'Export here');
  if (!folder) return;
  // Swedish writes a local time as 2024-06-01 14:03:00.
  const name = `Tessera ${new Date().toLocaleString('sv').replaceAll(':', '.')}.json`;
  await attempt('data.export', { path: `${folder}/${name}` }, () => toast(`Wrote “${name}”`));
}

function describeConflict({ path, mark, library, file, kept }: ImportConflict) {
  const shown = (value: number | boolean) =>
    mark === 'rating' ? describeRating(Number(value)) : value ? 'a favourite' : 'not a favourite';
  const reason = `In the library: ${shown(library)}. In the file: ${shown(file)}. The ${kept}’s was kept.`;
  return { path, reason };
}

export async function importData(): Promise<void> {
  const title = 'Import ratings, tags and albums';
  const hint = () => 'The whole path of a file that Tessera exported.';
  const path = await (desktop?.chooseFile(title) ?? askName({ title, label: 'File path', action: 'Import', hint }));
  const change = path ? await edit('data.import', { path }) : undefined;
  if (!change) return;
  const { label, unmatched, conflicts } = change;
  if (unmatched > 0) {
    const absent = `Not in this library: ${countOf(unmatched, 'photo')}, whose marks wait under Missing.`;
    toast(`${label}. ${absent}`, { action: { label: 'Undo', run: undo } });
  }
  if (conflicts.length > 0) report(label, [], conflicts.map(describeConflict));
}
