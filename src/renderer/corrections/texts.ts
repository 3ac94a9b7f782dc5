import type { KeyboardEvent } from 'react';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import type { TextField } from '../../shared/corrections.ts';

export const TEXT_LABELS: Record<TextField, { label: string; add: string; differ: string }> = {
  title: { label: 'Title', add: 'Add a title', differ: 'Various titles' },
  caption: { label: 'Caption', add: 'Add a caption', differ: 'Various captions' },
  creator: { label: 'Creator', add: 'Add the creator', differ: 'Various creators' },
  copyright: { label: 'Copyright', add: 'Add a copyright', differ: 'Various copyrights' },
};

/** Undefined where the photos differ, or may, since `photos` are only the first of `ids`. */
export function commonText(photos: PhotoDetails[], ids: number[], field: TextField): string | undefined {
  const [first] = photos;
  const areAlike = photos.length === ids.length && photos.every((photo) => photo[field] === first[field]);
  return areAlike ? (first[field] ?? '') : undefined;
}

/** Shift+Enter starts a new line of a caption. */
export const isSubmit = ({ key, shiftKey, nativeEvent }: KeyboardEvent, field: TextField) =>
  key === 'Enter' && !nativeEvent.isComposing && !(shiftKey && field === 'caption');
