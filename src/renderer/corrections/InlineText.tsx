import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { MAX_TEXT_LENGTH, type TextField } from '../../shared/corrections.ts';
import { focusGrid } from '../grid/gridInput.ts';
import { classes } from '../ui/format.ts';
import styles from './corrections.module.css';
import { correct } from './edits.ts';
import { Revert } from './Revert.tsx';
import { commonText, isSubmit, TEXT_LABELS } from './texts.ts';

interface Props {
  field: TextField;
  photos: PhotoDetails[];
  ids: number[];
}

/** A text that is edited where it stands. Leaving it saves it, and Escape takes the typing back. */
export function InlineText({ field, photos, ids }: Props) {
  const stored = commonText(photos, ids, field);
  // It stays on show after saving, until the photos have it too.
  const [draft, setDraft] = useState<{ text: string; ids: number[]; over: string | undefined }>();
  const isUnsaved = useRef(false);
  const isCurrent = draft?.ids === ids && (isUnsaved.current || draft.over === stored);
  if (draft && !isCurrent && !isUnsaved.current) setDraft(undefined);

  async function save() {
    if (!draft || !isUnsaved.current) return;
    isUnsaved.current = false;
    // Typing into differing texts and deleting it again must not wipe them all.
    const isVoid = draft.text.trim() === (draft.over ?? '');
    const change = isVoid ? undefined : await correct(draft.ids, { [field]: draft.text });
    // After a failure, the text stays for another try.
    if (!isVoid && !change) isUnsaved.current = true;
    else if (!change?.changed) setDraft(undefined);
  }

  // The selection can change, or the panel close, while the field has the focus.
  const saveOnLeaving = useEffectEvent(save);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new selection ends the typing
  useEffect(() => () => void saveOnLeaving(), [ids]);

  const { label, add, differ } = TEXT_LABELS[field];
  return (
    <div className={styles.row}>
      <textarea
        aria-label={label}
        className={classes(styles.inline, styles.growing)}
        data-field={field}
        maxLength={MAX_TEXT_LENGTH}
        placeholder={stored === undefined && photos.some((photo) => photo[field]) ? differ : add}
        spellCheck={field === 'caption'}
        value={isCurrent ? draft.text : (stored ?? '')}
        onChange={({ target }) => {
          isUnsaved.current = true;
          setDraft({ text: target.value, ids, over: stored });
        }}
        onBlur={save}
        onKeyDown={(event) => {
          if (event.key === 'Escape') {
            isUnsaved.current = false;
            setDraft(undefined);
          } else if (!isSubmit(event, field)) return;
          event.preventDefault();
          event.stopPropagation();
          event.currentTarget.blur();
          focusGrid();
        }}
      />
      <Revert field={field} photos={photos} ids={ids} />
    </div>
  );
}
