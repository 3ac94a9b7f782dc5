import type { BackupReason } from './contract/backups.ts';

/** Why a backup was made, for people. */
export const BACKUP_REASON_LABELS: Record<BackupReason, string> = {
  daily: 'Daily',
  manual: 'Made by you',
  'before-import': 'Before an import',
  'before-restore': 'Before a restore',
  'before-upgrade': 'Before an upgrade',
};
