import type { ReactNode } from 'react';
import styles from './ViewHeader.module.css';

/** The line that names a view, with its own controls at the right. */
export function ViewHeader({ title, note, children }: { title: string; note?: ReactNode; children?: ReactNode }) {
  return (
    <div className={styles.header}>
      <h1>{title}</h1>
      <span className={styles.note}>{note}</span>
      {children}
    </div>
  );
}
