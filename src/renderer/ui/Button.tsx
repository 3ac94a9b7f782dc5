import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';
import { keyLabel } from '../commands/keys.ts';
import styles from './Button.module.css';
import { classes } from './format.ts';

type Common = Omit<ButtonProps, 'className' | 'children'> & { className?: string };

interface Props extends Common {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  large?: boolean;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Button({ variant = 'plain', large, icon: Icon, className, children, ...rest }: Props) {
  return (
    <AriaButton {...rest} className={classes(styles.button, styles[variant], large && styles.large, className)}>
      {Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

interface IconProps extends Common {
  icon: LucideIcon;
  /** The accessible name, and the tooltip. */
  label: string;
  /** A key in accelerator notation, for the tooltip. */
  shortcut?: string;
  /** Makes it a toggle. */
  isOn?: boolean;
  small?: boolean;
  /** White on a dark disc, to lie on a photo. */
  onPhoto?: boolean;
}

export function IconButton({ icon: Icon, label, shortcut, isOn, small, onPhoto, className, ...rest }: IconProps) {
  const base = classes(styles.button, styles.icon, onPhoto ? styles.onPhoto : styles.quiet, small && styles.small);
  return (
    <TooltipTrigger delay={600} closeDelay={0}>
      <AriaButton {...rest} aria-label={label} aria-pressed={isOn} className={classes(base, className)}>
        <Icon />
      </AriaButton>
      <Tooltip className={styles.tooltip} offset={6} placement="bottom">
        {label}
        {shortcut && <kbd>{keyLabel(shortcut)}</kbd>}
      </Tooltip>
    </TooltipTrigger>
  );
}
