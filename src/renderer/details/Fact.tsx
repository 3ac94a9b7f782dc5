import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './Details.module.css';

export const joined = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(' · ');

interface Props {
  icon: LucideIcon;
  /** A line below, in small print. */
  more?: string | null;
  /** Buttons at the end of the row. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Fact({ icon: Icon, more, actions, children }: Props) {
  return (
    <li>
      <Icon />
      <div>
        {children}
        {more && <small>{more}</small>}
      </div>
      {actions && <span className={styles.actions}>{actions}</span>}
    </li>
  );
}
