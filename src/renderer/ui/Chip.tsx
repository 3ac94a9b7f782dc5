import { X } from 'lucide-react';
import styles from './Chip.module.css';
import { classes } from './format.ts';

interface Props {
  label: string;
  note?: string;
  accent?: boolean;
  /** Small and round, before the label. */
  picture?: React.ReactNode;
  onPress?(): void;
  onRemove?(): void;
}

export function Chip({ label, note, accent, picture, onPress, onRemove }: Props) {
  return (
    <span className={classes(styles.chip, accent && styles.accent)} title={label}>
      {picture && <span className={styles.picture}>{picture}</span>}
      {onPress ? (
        <button type="button" className={styles.label} onClick={onPress}>
          {label}
        </button>
      ) : (
        <span className={styles.label}>{label}</span>
      )}
      {note && <span className={styles.note}>{note}</span>}
      {onRemove && (
        <button type="button" className={styles.remove} aria-label={`Remove ${label}`} onClick={onRemove}>
          <X size={12} />
        </button>
      )}
    </span>
  );
}

export function Chips({ children }: { children: React.ReactNode }) {
  return <div className={styles.chips}>{children}</div>;
}
