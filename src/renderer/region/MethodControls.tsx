import type { ReactNode } from 'react';
import { OptionSelect } from '../search/panel/OptionSelect.tsx';
import { Advanced } from '../search/panel/PanelSection.tsx';
import { Switch } from '../ui/controls.tsx';
import { deltaLabels, type Method, methodName, presetLabels } from './methods.ts';
import styles from './QueryPane.module.css';

export interface MethodProps {
  method: Method;
  onChange(method: Method): void;
}

function MethodChoice({ method: { preset, delta }, onChange }: MethodProps) {
  return (
    <>
      <OptionSelect
        label="Preset"
        usual={methodName({})}
        aboutUsual="Colours and shapes, and subjects where the model knows them."
        labels={presetLabels}
        value={preset}
        onChange={(preset) => onChange({ preset, delta: preset && delta })}
      />
      {preset && (
        <OptionSelect
          label="δ"
          usual="Default"
          labels={deltaLabels}
          value={delta}
          onChange={(delta) => onChange({ preset, delta })}
        />
      )}
    </>
  );
}

interface Props extends MethodProps {
  isComparing: boolean;
  onCompare(isComparing: boolean): void;
}

/** While two methods are compared, each is chosen above its own results instead. */
export function MethodControls({ isComparing, onCompare, ...choice }: Props) {
  return (
    <Advanced changed={isComparing ? 'Side by side' : choice.method.preset && methodName(choice.method)}>
      <Switch isSelected={isComparing} onChange={onCompare}>
        Compare side by side
      </Switch>
      {!isComparing && <MethodChoice {...choice} />}
    </Advanced>
  );
}

export function MethodBar({ label, children, ...choice }: MethodProps & { label: string; children?: ReactNode }) {
  return (
    <fieldset className={styles.method} aria-label={label}>
      <MethodChoice {...choice} />
      {children}
    </fieldset>
  );
}
