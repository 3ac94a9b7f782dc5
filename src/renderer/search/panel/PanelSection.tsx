import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useExpanded } from '../../sidebar/rows.tsx';
import layout from '../../ui/layout.module.css';
import styles from './Panel.module.css';

interface Props {
  title: string;
  /** Whether the title is shown. */
  isTitled?: boolean;
  action?: ReactNode;
  children: ReactNode;
}

export function PanelSection({ title, isTitled = true, action, children }: Props) {
  return (
    <section className={layout.stack} aria-label={title}>
      {isTitled && (
        <div className={styles.title}>
          <h2>{title}</h2>
          {action}
        </div>
      )}
      {children}
    </section>
  );
}

/** `changed` names what differs from the usual, so that a closed section hides no surprise. */
export function Advanced({ changed, children }: { changed?: string; children: ReactNode }) {
  const [expanded, setExpanded] = useExpanded('Advanced', false);
  return (
    <div className={layout.stack}>
      <button
        type="button"
        className={styles.disclosure}
        aria-expanded={expanded}
        onClick={() => setExpanded(!expanded)}
      >
        Advanced
        <ChevronRight size={12} />
        {!expanded && <span>{changed}</span>}
      </button>
      {expanded && children}
    </div>
  );
}
