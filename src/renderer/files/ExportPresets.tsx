import { useState } from 'react';
import { describeOptions, type ExportOptions, type ExportPreset, isPresetNamed } from '../../shared/exporting.ts';
import { attempt } from '../engine/edits.ts';
import { Button } from '../ui/Button.tsx';
import { Select } from '../ui/controls.tsx';
import { askName, confirm } from '../ui/questions.tsx';
import styles from './Export.module.css';

interface Props {
  initial: ExportPreset[];
  options: ExportOptions;
  canSave: boolean;
  onChoose(options: ExportOptions): void;
}

/** Shows the preset that the options amount to. No preset's name is empty. */
export function ExportPresets({ initial, options, canSave, onChoose }: Props) {
  const [presets, setPresets] = useState(initial);
  const [chosen, setChosen] = useState('');
  const matching = presets.filter((preset) => describeOptions(preset.options) === describeOptions(options));
  const current = matching.find(isPresetNamed(chosen)) ?? matching.at(-1);
  const named = (name: string) => presets.find(isPresetNamed(name));

  function choose(name: string): void {
    setChosen(name);
    onChoose(named(name)?.options ?? options);
  }

  async function save(): Promise<void> {
    const name = await askName({
      title: 'Save as a preset',
      action: 'Save',
      initial: named(chosen)?.builtIn ? '' : chosen,
      hint: (name) => (named(name) ? 'It replaces your preset of this name.' : describeOptions(options)),
      problem: (name) => (named(name)?.builtIn ? 'A built-in preset has this name.' : undefined),
    });
    if (!name) return;
    await attempt('exports.savePreset', { name, options }, setPresets);
    setChosen(name);
  }

  async function remove({ name }: ExportPreset): Promise<void> {
    const question = {
      title: `Delete the preset “${name}”?`,
      message: 'Its options stay in this dialog until you close it.',
    };
    if (await confirm({ ...question, action: 'Delete', danger: true }))
      await attempt('exports.deletePreset', { name }, setPresets);
  }

  const listed = presets.map(({ name, options }) => ({ value: name, label: name, about: describeOptions(options) }));
  const isOwn = current && !current.builtIn;
  return (
    <div className={styles.withButton}>
      <Select
        label="Preset"
        options={current ? listed : [{ value: '', label: 'Custom' }, ...listed]}
        value={current?.name ?? ''}
        onChange={choose}
      />
      <Button isDisabled={!isOwn && !canSave} onPress={() => (isOwn ? remove(current) : save())}>
        {isOwn ? 'Delete preset…' : 'Save preset…'}
      </Button>
    </div>
  );
}
