// The size, format and quality of what is exported.
import { useState } from 'react';
import {
  browsersShow,
  type ExportFormat,
  type ExportOptions,
  FORMAT_NAMES,
  hasQuality,
  PICTURE_FORMATS,
} from '../../shared/exporting.ts';
import { MAX_EXPORT_SIDE, MIN_EXPORT_SIDE } from '../../shared/limits.ts';
import { Field, Segmented, Select, Slider, TextField } from '../ui/controls.tsx';
import styles from './Export.module.css';

type Size = 'original' | 'full' | 'custom' | number;

const SIZES: { value: Size; label: string }[] = [
  { value: 'original', label: 'Original' },
  { value: 'full', label: 'Full size' },
  { value: 3840, label: 'Large' },
  { value: 2048, label: 'Medium' },
  { value: 1024, label: 'Small' },
  { value: 'custom', label: 'Custom' },
];
const FIRST_CUSTOM_SIDE = 1600;

export const sideError = ({ longSide }: ExportOptions) =>
  longSide === null || (Number.isInteger(longSide) && longSide >= MIN_EXPORT_SIDE && longSide <= MAX_EXPORT_SIDE)
    ? undefined
    : `Write a whole number from ${MIN_EXPORT_SIDE} to ${MAX_EXPORT_SIDE}`;

export interface OptionsProps {
  options: ExportOptions;
  onChange(change: Partial<ExportOptions>): void;
}

export function ExportPicture({ options, onChange }: OptionsProps) {
  const { format, longSide, quality, gallery } = options;
  // While it stands for the side, so that typing 1024 on the way to 10240 does not choose Small.
  const [typed, setTyped] = useState<string>();
  const isTyped = typed !== undefined && Object.is(Number(typed), longSide);
  const isNamed = !isTyped && SIZES.some(({ value }) => value === longSide);
  const size: Size = format === 'original' ? format : longSide === null ? 'full' : isNamed ? longSide : 'custom';

  function chooseSize(size: Size): void {
    setTyped(undefined);
    if (size === 'original') onChange({ format: size, longSide: null });
    else {
      const side = size === 'full' ? null : size === 'custom' ? FIRST_CUSTOM_SIDE : size;
      onChange({ format: format === 'original' ? 'jpeg' : format, longSide: side });
    }
  }

  function typeSide(text: string): void {
    setTyped(text);
    onChange({ longSide: Number(text) });
  }

  const formats = PICTURE_FORMATS.filter((each) => !gallery || browsersShow(each));
  return (
    <>
      <Field label="Size">
        <Segmented label="Size" options={gallery ? SIZES.slice(1) : SIZES} value={size} onChange={chooseSize} />
      </Field>
      {format !== 'original' && (
        <div className={styles.columns}>
          <TextField
            label="Longest side, in pixels"
            inputMode="numeric"
            placeholder="Full size"
            value={isTyped ? typed : String(longSide ?? '')}
            onChange={(text) => (text.trim() ? typeSide(text) : chooseSize('full'))}
            error={sideError(options)}
          />
          <Select
            label="Format"
            options={formats.map((value) => ({ value, label: FORMAT_NAMES[value] }))}
            value={format}
            onChange={(value) => onChange({ format: value as ExportFormat })}
          />
          <Field label={hasQuality(format) ? `Quality: ${quality}` : 'Quality: lossless'}>
            <Slider
              label="Quality"
              className={styles.quality}
              minValue={1}
              maxValue={100}
              isDisabled={!hasQuality(format)}
              value={hasQuality(format) ? quality : 100}
              onChange={(quality) => onChange({ quality })}
            />
          </Field>
        </div>
      )}
    </>
  );
}
