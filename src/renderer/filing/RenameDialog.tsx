import { ArrowRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { RenamePreview } from '../../shared/contract/filing.ts';
import { patternError } from '../../shared/namePattern.ts';
import { photoUrl, usePhoto } from '../engine/photos.ts';
import { useCall } from '../engine/queries.ts';
import { runTask } from '../files/tasks.tsx';
import { Button } from '../ui/Button.tsx';
import { Field, Segmented, TextField } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { baseName, countOf, formatNumber } from '../ui/format.ts';
import { useDebounced } from '../ui/useDebounced.ts';
import styles from './RenameDialog.module.css';

const FIELDS = [
  { field: '{date}', label: 'Date' },
  { field: '{time}', label: 'Time' },
  { field: '{name}', label: 'Present name' },
  { field: '{n}', label: 'Number' },
];
const ORDERS = [
  { value: 'date', label: 'Oldest first' },
  { value: 'given', label: 'As shown' },
] as const;
/** A preview of thousands of photos takes a moment, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 150;

let lastPattern = '{date} {name}';

function Row({ id, from, to, isNumbered, along }: RenamePreview['rows'][number]) {
  const photo = usePhoto(id);
  return (
    <li>
      <span className={styles.picture}>{photo && <img src={photoUrl(photo)} alt="" loading="lazy" />}</span>
      <span className={styles.from}>{from}</span>
      <ArrowRight size={14} aria-label="becomes" />
      <span data-numbered={isNumbered || undefined}>
        {to}
        {along.length > 0 && <small>with {along.join(', ')}</small>}
      </span>
    </li>
  );
}

function notesOn({ changed, numbered, failures, rows }: RenamePreview): string[] {
  const [failure] = failures;
  const others = failures.length > 1 ? ` and ${countOf(failures.length - 1, 'other')}` : '';
  return [
    changed === 0 && rows.length > 0 && 'No name changes.',
    numbered > 0 &&
      `${countOf(numbered, 'name')} ${numbered === 1 ? 'is taken, and gets' : 'are taken, and get'} a number.`,
    failure && `“${baseName(failure.path)}”${others} cannot be renamed. ${failure.reason}`,
  ].filter((note) => typeof note === 'string');
}

interface Props {
  /** In the order in which they are shown. */
  ids: number[];
  title: string;
  /** A single photo starts with its own name. */
  initial?: string;
  close(): void;
}

export function RenameDialog({ ids, title, initial, close }: Props) {
  const field = useRef<HTMLDivElement>(null);
  const [text, setText] = useState(initial ?? lastPattern);
  const [order, setOrder] = useState<'date' | 'given'>('date');
  const [isSubmitted, setSubmitted] = useState(false);
  const pattern = text.trim();
  const settled = useDebounced(pattern, TYPING_PAUSE_MS);
  const previewed = isSubmitted ? pattern : settled;
  const query = useCall(
    'filing.preview',
    { ids, pattern: previewed, order },
    { enabled: !patternError(previewed), keepPrevious: true },
  );
  const preview = query.data;
  const isCurrent = previewed === pattern && !query.isPlaceholderData && !query.isPending;
  const error = patternError(pattern) ?? (isCurrent ? (preview?.problem ?? query.error?.message) : undefined);
  const isUseless = Boolean(error) || (isCurrent && preview?.changed === 0);

  // Enter may come before the preview, which has the last word on the names.
  useEffect(() => {
    if (!isSubmitted || !(isCurrent || error)) return;
    setSubmitted(false);
    if (isUseless) return;
    if (initial === undefined) lastPattern = pattern;
    close();
    void runTask('filing.rename', { ids, pattern, order });
  });

  function insert(token: string) {
    const input = field.current?.querySelector('input');
    if (!input) return;
    input.setRangeText(token, input.selectionStart ?? text.length, input.selectionEnd ?? text.length, 'end');
    setText(input.value);
    input.focus();
  }

  return (
    <Dialog
      title={title}
      size="medium"
      onClose={close}
      onSubmit={() => setSubmitted(true)}
      actions={
        <>
          <Button onPress={close}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={isUseless}>
            Rename
          </Button>
        </>
      }
    >
      <div ref={field}>
        <TextField
          label="New name"
          value={text}
          onChange={setText}
          maxLength={1000}
          hint="The extension stays. RAWs, Live Photo movies and sidecars are renamed too."
          error={error}
          autoFocus
          onFocus={({ target, relatedTarget }) => !target.form?.contains(relatedTarget) && target.select()}
        />
      </div>
      <div className={styles.options}>
        <Field label="Insert">
          <div className={styles.fields}>
            {FIELDS.map(({ field: token, label }) => (
              <Button key={token} aria-label={`Insert ${label.toLowerCase()}`} onPress={() => insert(token)}>
                {label}
              </Button>
            ))}
          </div>
        </Field>
        {ids.length > 1 && (
          <Field label="Order">
            <Segmented label="Order" options={ORDERS} value={order} onChange={setOrder} />
          </Field>
        )}
      </div>
      <ul
        className={styles.preview}
        aria-label="Preview"
        aria-busy={!isCurrent && !error}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        tabIndex={0}
        data-refused={error && ''}
      >
        {preview?.rows.map((row) => (
          <Row key={row.id} {...row} />
        ))}
        {preview && preview.total > preview.rows.length && (
          <li className={styles.more}>and {formatNumber(preview.total - preview.rows.length)} more</li>
        )}
      </ul>
      <p className={styles.notes} role="status">
        {preview && !error && notesOn(preview).join(' ')}
      </p>
    </Dialog>
  );
}
