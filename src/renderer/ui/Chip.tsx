import { X } from 'lucide-react';
import styles from './Chip.module.css';
import { classes } from './format.ts';

interface Props {
  label: string;
  note?: string;
  accent?: boolean;
  onPress?(): void;
  onRemove(): void;
}

export function Chip({ label, note, accent, onPress, onRemove }: Props) {
  return (
    <span className={classes(styles.chip, accent && styles.accent)} title={label}>
      {onPress ? (
        <button type="button" className={styles.label} onClick={onPress}>
          {label}
        </button>
      ) : (
        <span className={styles.label}>{label}</span>
      )}
      {note && <span className={styles.note}>{note}</span>}
      <button type="button" className={styles.remove} aria-label={`Remove ${label}`} onClick={onRemove}>
        <X size={12} />
      </button>
    </span>
  );
}

export function Chips({ children }: { children: React.ReactNode }) {
  return <div className={styles.chips}>{children}</div>;
}
