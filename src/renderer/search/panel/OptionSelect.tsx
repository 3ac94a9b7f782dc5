import { Select } from '../../ui/controls.tsx';

interface OptionLabel {
  label: string;
  about?: string;
}

interface Props<Value extends string> {
  label: string;
  /** The name of the choice that is stored as no value. */
  usual: string;
  labels: Record<Value, OptionLabel>;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

/** One of several settings, with a line about the chosen one. */
export function OptionSelect<Value extends string>({ label, usual, labels, value, onChange }: Props<Value>) {
  const options = Object.entries<OptionLabel>(labels).map(([value, { label }]) => ({ value, label }));
  const about = value && labels[value].about;
  return (
    <>
      <Select
        label={label}
        options={[{ value: '', label: usual }, ...options]}
        value={value ?? ''}
        onChange={(chosen) => onChange((chosen as Value) || undefined)}
      />
      {about && <p>{about}</p>}
    </>
  );
}
