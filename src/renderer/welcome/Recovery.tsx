import { DatabaseBackup } from 'lucide-react';
import { BACKUP_REASON_LABELS } from '../../shared/backupReasons.ts';
import type { Status } from '../../shared/contract/library.ts';
import { attempt } from '../engine/edits.ts';
import { backupDate } from '../settings/data.ts';
import { Button } from '../ui/Button.tsx';
import styles from './Welcome.module.css';

export function Recovery({ setAsideAs, backup }: NonNullable<Status['recovery']>) {
  return (
    <main className={styles.screen}>
      <div className={styles.card}>
        <DatabaseBackup size={48} />
        <h1>{setAsideAs ? 'The library was damaged' : 'The library’s database is missing'}</h1>
        <p className={styles.lead}>
          Your photos are safe: only Tessera’s own database could not be {setAsideAs ? 'read' : 'found'}.{' '}
          {backup
            ? `A backup from ${backupDate(backup)} (${BACKUP_REASON_LABELS[backup.reason].toLowerCase()}) has your folders, ratings, tags and albums.`
            : 'There is no backup, so your folders need adding again.'}
        </p>
        <div className={styles.choices}>
          {backup && (
            <Button variant="primary" large autoFocus onPress={() => attempt('backups.restore', { name: backup.name })}>
              Restore the backup
            </Button>
          )}
          <Button variant={backup ? 'plain' : 'primary'} large onPress={() => attempt('recovery.dismiss', {})}>
            Start afresh
          </Button>
        </div>
        {setAsideAs && <p className={styles.aside}>The damaged file is kept as {setAsideAs}</p>}
      </div>
    </main>
  );
}
