import { useState } from 'react';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { MAX_TEXT_LENGTH, TEXT_FIELDS, type TextField } from '../../shared/corrections.ts';
import controls from '../ui/controls.module.css';
import { Field } from '../ui/controls.tsx';
import { classes } from '../ui/format.ts';
import { CorrectionDialog, type Subject, useFinish } from './CorrectionDialog.tsx';
import styles from './corrections.module.css';
import { correct } from './edits.ts';
import { commonText, isSubmit, TEXT_LABELS } from './texts.ts';

/** Only the fields that are typed in change. */
export function TextsDialog({ ids, named, photos, onClose }: Subject & { photos: PhotoDetails[] }) {
  const [typed, setTyped] = useState<Partial<Record<TextField, string>>>({});
  const finish = useFinish(onClose);
  const save = Object.keys(typed).length > 0 ? () => finish(() => correct(ids, typed)) : undefined;
  return (
    <CorrectionDialog title={`Describe ${named}`} action="Save" onClose={onClose} onSubmit={save}>
      {TEXT_FIELDS.map((field) => {
        const common = commonText(photos, ids, field);
        const { label, differ } = TEXT_LABELS[field];
        return (
          <Field key={field} label={label}>
            <textarea
              aria-label={label}
              className={classes(controls.input, styles.growing)}
              data-field={field}
              // biome-ignore lint/a11y/noAutofocus: it is what the dialog is for
              autoFocus={field === 'title'}
              maxLength={MAX_TEXT_LENGTH}
              placeholder={common === undefined ? (field in typed ? 'Will be removed' : differ) : undefined}
              value={typed[field] ?? common ?? ''}
              onChange={({ target }) => setTyped({ ...typed, [field]: target.value })}
              onKeyDown={(event) => {
                if (!isSubmit(event, field)) return;
                event.preventDefault();
                save?.();
              }}
            />
          </Field>
        );
      })}
    </CorrectionDialog>
  );
}
