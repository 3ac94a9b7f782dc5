import { ChevronsUpDown } from 'lucide-react';
import { Button } from '../../ui/Button.tsx';
import { MenuButton } from '../../ui/Menu.tsx';
import styles from './Panel.module.css';

interface Look {
  label: string;
  about?: string;
  enabled?: boolean;
}

interface Props<Value extends string> {
  label: string;
  /** The choice that is stored as no value. */
  usual: Look;
  looks: Record<Value, Look>;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

/** One of several settings, with a line about the chosen one. */
export function Choice<Value extends string>({ label, usual, looks, value, onChange }: Props<Value>) {
  const lookOf = (choice: Value | undefined) => (choice ? looks[choice] : usual);
  const items = [undefined, ...(Object.keys(looks) as Value[])].map((choice) => ({
    ...lookOf(choice),
    checked: choice === value,
    run: () => onChange(choice),
  }));
  const chosen = lookOf(value);
  return (
    <div className={styles.choice}>
      <span>{label}</span>
      <MenuButton label={label} items={items}>
        <Button aria-label={`${label}: ${chosen.label}`}>
          {chosen.label}
          <ChevronsUpDown size={12} />
        </Button>
      </MenuButton>
      {chosen.about && <p>{chosen.about}</p>}
    </div>
  );
}
