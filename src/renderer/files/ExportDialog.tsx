import { useState } from 'react';
import { MAX_EXPORT_SIDE, MIN_EXPORT_SIDE } from '../../shared/limits.ts';
import { chooseFolder } from '../folders/actions.tsx';
import { Button } from '../ui/Button.tsx';
import { Field, Segmented, TextField } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { formatNumber } from '../ui/format.ts';
import { useCountItems } from '../video/itemCounts.ts';
import { runTask } from './tasks.tsx';

const sizes = [
  { value: 'original', label: 'Original' },
  { value: '3840', label: 'Large' },
  { value: '2048', label: 'Medium' },
  { value: '1024', label: 'Small' },
  { value: 'custom', label: 'Custom' },
];

export function ExportDialog({ ids, close }: { ids: number[]; close(): void }) {
  const countItems = useCountItems();
  const [size, setSize] = useState('original');
  const [custom, setCustom] = useState('1600');

  const longSide = size === 'original' ? undefined : Number(size === 'custom' ? custom : size);
  const isValid =
    longSide === undefined ||
    (Number.isInteger(longSide) && longSide >= MIN_EXPORT_SIDE && longSide <= MAX_EXPORT_SIDE);

  async function run() {
    const folder = await chooseFolder('Export to a folder', 'Export here');
    if (!folder) return;
    close();
    await runTask('files.export', { ids, folder, longSide });
  }

  return (
    <Dialog
      title={`Export ${countItems(ids)}`}
      onClose={() => close()}
      onSubmit={() => isValid && run()}
      actions={
        <>
          <Button onPress={() => close()}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={!isValid} autoFocus>
            Choose a folder…
          </Button>
        </>
      }
    >
      <Field label="Size">
        <Segmented label="Size" options={sizes} value={size} onChange={setSize} />
      </Field>
      {size === 'custom' && (
        <TextField
          label="Longest side, in pixels"
          inputMode="numeric"
          value={custom}
          onChange={setCustom}
          error={isValid ? undefined : `Write a whole number from ${MIN_EXPORT_SIDE} to ${MAX_EXPORT_SIDE}`}
        />
      )}
      {isValid && (
        <p>
          {longSide
            ? `JPEGs of up to ${formatNumber(longSide)} pixels on the longest side, and videos as MP4s of that size. The place is left out.`
            : 'Exact copies of the files.'}{' '}
          Nothing is overwritten: a name that is taken gets a number.
        </p>
      )}
    </Dialog>
  );
}
