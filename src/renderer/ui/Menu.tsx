import { Check, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { keyLabel } from '../commands/keys.ts';
import styles from './Menu.module.css';

export interface MenuAction {
  label: string;
  run(): unknown;
  key?: string;
  enabled?: boolean;
  checked?: boolean;
}

export type MenuItem = MenuAction | { label: string; items: MenuItems } | 'separator';
/** False and undefined are left out, and so are separators with nothing to separate. */
export type MenuItems = (MenuItem | false | undefined)[];

export function tidy(items: MenuItems): MenuItem[] {
  const kept: MenuItem[] = [];
  for (const item of items) {
    if (item && (item !== 'separator' || (kept.length > 0 && kept.at(-1) !== 'separator'))) kept.push(item);
  }
  return kept.at(-1) === 'separator' ? kept.slice(0, -1) : kept;
}

function entry(item: MenuItem, position: number) {
  if (item === 'separator') return <Aria.Separator key={position} className={styles.separator} />;
  const label = <Aria.Text slot="label">{item.label}</Aria.Text>;
  if ('items' in item) {
    return (
      <Aria.SubmenuTrigger key={position} delay={100}>
        <Aria.MenuItem className={styles.item} textValue={item.label}>
          {label}
          <ChevronRight />
        </Aria.MenuItem>
        <Aria.Popover className={styles.popover} offset={2} crossOffset={-4}>
          <Menu label={item.label} items={item.items} />
        </Aria.Popover>
      </Aria.SubmenuTrigger>
    );
  }
  return (
    <Aria.MenuItem
      key={position}
      className={styles.item}
      textValue={item.label}
      isDisabled={item.enabled === false}
      onAction={item.run}
    >
      {label}
      {item.checked && <Check aria-label="Chosen" />}
      {item.key && <Aria.Keyboard data-key-label={keyLabel(item.key)} />}
    </Aria.MenuItem>
  );
}

export function Menu({ label, items }: { label: string; items: MenuItems }) {
  return (
    <Aria.Menu aria-label={label} className={styles.menu}>
      {tidy(items).map(entry)}
    </Aria.Menu>
  );
}

/** `children` is the Button or IconButton that opens the menu. */
export function MenuButton({ label, items, children }: { label: string; items: MenuItems; children: ReactNode }) {
  return (
    <Aria.MenuTrigger>
      {children}
      <Aria.Popover className={styles.popover} offset={4}>
        <Menu label={label} items={items} />
      </Aria.Popover>
    </Aria.MenuTrigger>
  );
}

/** A small form that hangs from `trigger`, a Button or IconButton. */
export function Popover({ label, trigger, children }: { label: string; trigger: ReactNode; children: ReactNode }) {
  return (
    <Aria.DialogTrigger>
      {trigger}
      <Aria.Popover className={styles.popover} offset={6} placement="bottom end">
        <Aria.Dialog aria-label={label} className={styles.form}>
          {children}
        </Aria.Dialog>
      </Aria.Popover>
    </Aria.DialogTrigger>
  );
}
