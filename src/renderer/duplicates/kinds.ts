import type { DuplicateKind } from '../../shared/contract/duplicates.ts';

export const kinds: Record<DuplicateKind, { label: string; none: string; meaning: string }> = {
  exact: {
    label: 'Identical',
    none: 'No identical files',
    meaning: 'The same file, byte for byte, in more than one place.',
  },
  copy: { label: 'Copies', none: 'No copies', meaning: 'One photo, resized, saved again or lightly edited.' },
  similar: {
    label: 'Similar shots',
    none: 'No similar shots',
    meaning: 'Different photos of one moment, such as a burst or a retake.',
  },
};
