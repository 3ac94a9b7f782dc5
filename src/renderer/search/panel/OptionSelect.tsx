import { Select } from '../../ui/controls.tsx';

interface OptionLabel {
  label: string;
  about?: string;
}

interface Props<Value extends string> {
  label: string;
  /** The name of the choice that is stored as no value. */
  usual: string;
  aboutUsual?: string;
  labels: Record<Value, OptionLabel>;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

/** One of several settings, each with a line about it. */
export function OptionSelect<Value extends string>({
  label,
  usual,
  aboutUsual,
  labels,
  value,
  onChange,
}: Props<Value>) {
  const options = Object.entries<OptionLabel>(labels).map(([value, option]) => ({ value, ...option }));
  const about = value && labels[value].about;
  return (
    <>
      <Select
        label={label}
        options={[{ value: '', label: usual, about: aboutUsual }, ...options]}
        value={value ?? ''}
        onChange={(chosen) => onChange((chosen as Value) || undefined)}
      />
      {about && <p>{about}</p>}
    </>
  );
}
