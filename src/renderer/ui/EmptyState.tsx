import { CircleAlert, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './Button.tsx';
import styles from './EmptyState.module.css';

interface Props {
  icon: LucideIcon;
  title: string;
  /** What happened, and what to do. */
  children?: ReactNode;
  /** What to do, where that takes several steps. */
  steps?: string[];
  actions?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, steps, actions }: Props) {
  return (
    <div className={styles.state}>
      <Icon size={36} />
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {steps && (
        <ol>
          {steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
      )}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

export function Failure({ title, error, retry }: { title: string; error: Error; retry?(): void }) {
  return (
    <EmptyState icon={CircleAlert} title={title} actions={retry && <Button onPress={() => retry()}>Try again</Button>}>
      {error.message}
    </EmptyState>
  );
}

/** Appears only after a moment, so that a quick answer causes no flicker. */
export function Loading({ label }: { label: string }) {
  return (
    <div className={`${styles.state} ${styles.loading}`} role="status">
      <LoaderCircle size={22} />
      <p>{label}</p>
    </div>
  );
}

/** A line across the top of a view. */
export function Notice({
  icon: Icon,
  warning,
  children,
  actions,
}: Omit<Props, 'title' | 'steps'> & { warning?: boolean }) {
  return (
    <div className={styles.notice} data-warning={warning || undefined} role="status">
      <Icon />
      <p>{children}</p>
      {actions}
    </div>
  );
}
