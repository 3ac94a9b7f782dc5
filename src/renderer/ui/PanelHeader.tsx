import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { showPanel } from '../navigation/preferences.ts';
import { IconButton } from './Button.tsx';
import styles from './ViewHeader.module.css';

interface Props {
  title: string;
  /** The name and the key of the button that closes the panel. */
  close: string;
  shortcut: string;
  children?: ReactNode;
}

export function PanelHeader({ title, close, shortcut, children }: Props) {
  return (
    <div className={styles.panel}>
      <h2>{title}</h2>
      {children}
      <IconButton icon={X} label={close} shortcut={shortcut} onPress={() => showPanel(null)} />
    </div>
  );
}
