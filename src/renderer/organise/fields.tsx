import { flatten } from '../../shared/trees.ts';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { goTo } from '../navigation/collections.ts';
import { Chip, Chips } from '../ui/Chip.tsx';
import { NameField } from './NameField.tsx';
import { tally, useDetails } from './useMarks.ts';

interface Props {
  ids: number[];
  /** Given in a dialog, which closes after one choice. */
  onDone?(): void;
}

export function TagField({ ids, onDone }: Props) {
  const tags = flatten(useCall('tags.list', {}).data ?? []);
  const present = tally(useDetails(ids)?.map((photo) => photo.tags) ?? [], ids.length);
  return (
    <>
      <Chips>
        {present.map(({ id, path, note }) => (
          <Chip
            key={id}
            label={path}
            note={note}
            onPress={onDone ? undefined : () => goTo('listing', { tagIds: [id] })}
            onRemove={() => edit('tags.remove', { ids, tag: path })}
          />
        ))}
      </Chips>
      <NameField
        label="Add a tag"
        hint={onDone && 'A slash nests tags, as in Places/Rome. Tab completes; Shift+Enter adds and stays.'}
        choices={tags.map(({ path, photos }) => ({ name: path, photos }))}
        creates="New tag"
        onPick={(tag) => edit('tags.add', { ids, tag })}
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
