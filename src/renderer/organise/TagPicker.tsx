import type { ComponentProps } from 'react';
import { flatten } from '../../shared/trees.ts';
import { useCall } from '../engine/queries.ts';
import { tagChoice } from './completion.ts';
import { NameField } from './NameField.tsx';

interface Props extends Omit<ComponentProps<typeof NameField>, 'choices' | 'creates' | 'onPick'> {
  /** Only a tag that exists can be picked. */
  isExisting?: boolean;
  /** A new tag has no id. */
  onPick(path: string, id?: number): unknown;
}

/** A field that completes the library's tags. */
export function TagPicker({ isExisting, onPick, ...rest }: Props) {
  const tags = flatten(useCall('tags.list', {}).data ?? []);
  return (
    <NameField
      {...rest}
      choices={tags.map(tagChoice)}
      creates={isExisting ? undefined : 'New tag'}
      onPick={(name) => onPick(name, tags.find(({ path }) => path === name)?.id)}
    />
  );
}
