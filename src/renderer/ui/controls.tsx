import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import styles from './controls.module.css';
import { classes } from './format.ts';

interface SliderProps extends Omit<Aria.SliderProps<number>, 'className'> {
  /** The accessible name. It is not shown. */
  label: string;
  className?: string;
}

export function Slider({ label, className, ...rest }: SliderProps) {
  return (
    <Aria.Slider {...rest} aria-label={label} className={classes(styles.slider, className)}>
      <Aria.SliderTrack className={styles.track}>
        <Aria.SliderThumb className={styles.thumb} />
      </Aria.SliderTrack>
    </Aria.Slider>
  );
}

interface SegmentedProps<Value> {
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value;
  onChange(value: Value): void;
}

/** A `radiogroup` whose choices are all in view. */
export function Segmented<Value>({ label, options, value, onChange }: SegmentedProps<Value>) {
  return (
    <Aria.ToggleButtonGroup
      aria-label={label}
      className={styles.segmented}
      disallowEmptySelection
      selectedKeys={[options.findIndex((option) => option.value === value)]}
      onSelectionChange={([position]) => onChange(options[Number(position)].value)}
    >
      {options.map((option, position) => (
        <Aria.ToggleButton key={option.label} id={position}>
          {option.label}
        </Aria.ToggleButton>
      ))}
    </Aria.ToggleButtonGroup>
  );
}

interface ToggleProps {
  isSelected: boolean;
  onChange(isSelected: boolean): void;
  isDisabled?: boolean;
  children: ReactNode;
}

export function Switch({ children, ...rest }: ToggleProps) {
  return (
    <Aria.Switch {...rest} className={styles.switch}>
      <span>{children}</span>
      <span className={styles.toggle} />
    </Aria.Switch>
  );
}

export function Checkbox({ children, ...rest }: ToggleProps) {
  return (
    <Aria.Checkbox {...rest} className={styles.checkbox}>
      <span className={styles.box}>{rest.isSelected && <Check size={12} />}</span>
      <span>{children}</span>
    </Aria.Checkbox>
  );
}

interface TextFieldProps extends Omit<Aria.TextFieldProps, 'className'> {
  label: string;
  placeholder?: string;
  hint?: string;
  error?: string;
}

export function TextField({ label, placeholder, hint, error, ...rest }: TextFieldProps) {
  return (
    <Aria.TextField {...rest} isInvalid={Boolean(error)} validationBehavior="aria" className={styles.field}>
      <Aria.Label>{label}</Aria.Label>
      <Aria.Input className={styles.input} placeholder={placeholder} spellCheck={false} autoComplete="off" />
      {hint && !error && <Aria.Text slot="description">{hint}</Aria.Text>}
      <Aria.FieldError className={styles.error}>{error}</Aria.FieldError>
    </Aria.TextField>
  );
}

/** `fraction` runs from 0 to 1. Without it the bar only shows that work goes on. */
export function ProgressBar({ label, fraction }: { label: string; fraction?: number }) {
  const isIndeterminate = fraction === undefined;
  return (
    <Aria.ProgressBar
      aria-label={label}
      className={styles.progress}
      value={fraction}
      maxValue={1}
      isIndeterminate={isIndeterminate}
    >
      <span className={classes(isIndeterminate && styles.roaming)} style={{ width: `${(fraction ?? 0.3) * 100}%` }} />
    </Aria.ProgressBar>
  );
}

/** A caption above controls that carry their own accessible name. */
export function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className={styles.field}>
      <span aria-hidden>{label}</span>
      {children}
    </div>
  );
}

interface SelectProps extends SegmentedProps<string> {
  /** `about` is a line under an option in the open list. */
  options: readonly { value: string; label: string; about?: string }[];
}

export function Select({ label, options, value, onChange }: SelectProps) {
  return (
    <Field label={label}>
      <select
        aria-label={label}
        className={styles.input}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value} data-about={option.about}>
            {option.label}
          </option>
        ))}
      </select>
    </Field>
  );
}
