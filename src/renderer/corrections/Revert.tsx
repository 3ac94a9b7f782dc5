import { Undo2 } from 'lucide-react';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { type CorrectedField, FIELD_NAMES } from '../../shared/corrections.ts';
import { IconButton } from '../ui/Button.tsx';
import { correct } from './edits.ts';

/** Marks a field that was corrected, and takes it back to what the file says. */
export function Revert({ field, photos, ids }: { field: CorrectedField; photos: PhotoDetails[]; ids: number[] }) {
  if (!photos.some(({ corrected }) => corrected.includes(field))) return null;
  return (
    <IconButton
      icon={Undo2}
      label={`Revert the ${FIELD_NAMES[field]} to what the file says`}
      small
      preventFocusOnPress
      onPress={() => correct(ids, { revert: [field] })}
    />
  );
}
