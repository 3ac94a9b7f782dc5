import { useState } from 'react';
import { spreadOver } from '../../shared/spread.ts';
import { flatten } from '../../shared/trees.ts';
import { withFoldedFrames } from '../culling/stacks.ts';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { goTo } from '../navigation/collections.ts';
import { Chip, Chips } from '../ui/Chip.tsx';
import { NameField } from './NameField.tsx';
import { MAX_EXAMINED, tally, useDetails } from './useMarks.ts';

interface Props {
  ids: number[];
  /** Given in a dialog, which closes after one choice. */
  onDone?(): void;
}

/** `except` are tags that are on show elsewhere. */
export function TagField({ ids, onDone, except = [] }: Props & { except?: { id: number }[] }) {
  const tags = flatten(useCall('tags.list', {}).data ?? []);
  // The details panel has this field too, and must not ask for each photo that the arrow keys pass.
  const [isInUse, setInUse] = useState(false);
  const groups = [spreadOver(ids, MAX_EXAMINED)];
  const [likely] =
    useCall('suggestions.likelyTags', { groups }, { enabled: isInUse || onDone !== undefined }).data ?? [];
  const likelihoods = new Map(likely?.map(({ id, likelihood }) => [id, likelihood]));
  const all = tally(useDetails(ids)?.map((photo) => photo.tags) ?? [], ids.length);
  const present = all.filter((tag) => !except.some(({ id }) => id === tag.id));
  return (
    <>
      <Chips>
        {present.map(({ id, path, note }) => (
          <Chip
            key={id}
            label={path}
            note={note}
            onPress={onDone ? undefined : () => goTo('listing', { tagIds: [id] })}
            onRemove={() => edit('tags.remove', { ids: withFoldedFrames(ids), tag: path })}
          />
        ))}
      </Chips>
      <NameField
        label="Add a tag"
        hint={
          onDone &&
          'A comma parts tags, and a slash nests them, as in Places/Rome. Tab completes; Shift+Enter adds and stays.'
        }
        choices={tags.map(({ id, path, photos }) => ({ name: path, photos, likelihood: likelihoods.get(id) }))}
        creates="New tag"
        isList
        onFocusChange={setInUse}
        onPick={(_, tag) => edit('tags.add', { ids: withFoldedFrames(ids), tag })}
        onDone={onDone}
      />
    </>
  );
}

export function AlbumField({ ids, onDone }: Props) {
  const albums = useCall('albums.list', {}).data ?? [];
  const present = tally(useDetails(ids)?.map((photo) => photo.albums) ?? [], ids.length);
  function add(name: string) {
    const id = albums.find((album) => album.name === name)?.id;
    return id ? edit('albums.add', { id, ids }) : edit('albums.create', { name, ids });
  }
  return (
    <>
      <Chips>
        {present.map(({ id, name, note }) => (
          <Chip
            key={id}
            label={name}
            note={note}
            onPress={onDone ? undefined : () => goTo('listing', { albumId: id })}
            onRemove={() => edit('albums.remove', { id, ids })}
          />
        ))}
      </Chips>
      <NameField
        label="Add to an album"
        hint={onDone && 'Choose an album, or type the name of a new one.'}
        choices={albums}
        creates="New album"
        onPick={add}
        onDone={onDone}
      />
    </>
  );
}
