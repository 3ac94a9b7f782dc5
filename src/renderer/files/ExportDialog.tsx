import { useRef, useState } from 'react';
import type { FileFailure } from '../../shared/contract/files.ts';
import { attempt } from '../engine/edits.ts';
import { chooseFolder } from '../folders/actions.tsx';
import { Button } from '../ui/Button.tsx';
import { Field, ProgressBar, Segmented, TextField } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { baseName, countOf, formatNumber } from '../ui/format.ts';
import { report } from './report.tsx';

const sizes = [
  { value: 'original', label: 'Original' },
  { value: '3840', label: 'Large' },
  { value: '2048', label: 'Medium' },
  { value: '1024', label: 'Small' },
  { value: 'custom', label: 'Custom' },
];

/** Small enough for the bar to move and for Stop to act soon. */
const PHOTOS_A_CALL = 8;

export function ExportDialog({ ids, close }: { ids: number[]; close(): void }) {
  const [size, setSize] = useState('original');
  const [custom, setCustom] = useState('1600');
  const [done, setDone] = useState<number>();
  const stopped = useRef(false);

  const longSide = size === 'original' ? undefined : Number(size === 'custom' ? custom : size);
  const isValid = longSide === undefined || (Number.isInteger(longSide) && longSide >= 16 && longSide <= 30_000);

  async function run() {
    const folder = await chooseFolder('Export to a folder', 'Export here');
    if (!folder) return;
    const failures: FileFailure[] = [];
    let written = 0;
    for (let start = 0; start < ids.length && !stopped.current; start += PHOTOS_A_CALL) {
      setDone(start);
      const answer = await attempt('files.export', { ids: ids.slice(start, start + PHOTOS_A_CALL), folder, longSide });
      if (!answer) return setDone(undefined);
      written += answer.written.length;
      failures.push(...answer.failures);
    }
    close();
    report(`Exported ${countOf(written, 'file')} to “${baseName(folder)}”`, failures);
  }

  function stop() {
    stopped.current = true;
    close();
  }

  const title = `Export ${countOf(ids.length, 'photo')}`;
  if (done !== undefined) {
    return (
      <Dialog title={title} onClose={stop} actions={<Button onPress={stop}>Stop</Button>}>
        <ProgressBar label="Exporting" fraction={done / ids.length} />
        <p>
          {formatNumber(done)} of {formatNumber(ids.length)}
        </p>
      </Dialog>
    );
  }
  return (
    <Dialog
      title={title}
      onClose={stop}
      onSubmit={() => isValid && run()}
      actions={
        <>
          <Button onPress={stop}>Cancel</Button>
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
          error={isValid ? undefined : 'Write a whole number from 16 to 30000'}
        />
      )}
      {isValid && (
        <p>
          {longSide
            ? `JPEGs of up to ${formatNumber(longSide)} pixels on the longest side.`
            : 'Exact copies of the files.'}{' '}
          Nothing is overwritten: a name that is taken gets a number.
        </p>
      )}
    </Dialog>
  );
}
