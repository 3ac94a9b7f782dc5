import { Plus, Users } from 'lucide-react';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import type { Face } from '../../shared/contract/people.ts';
import { withFoldedFrames } from '../culling/stacks.ts';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { goTo } from '../navigation/collections.ts';
import { NameField } from '../organise/NameField.tsx';
import { tally } from '../organise/useMarks.ts';
import { nameFace } from '../people/actions.tsx';
import { FacePicture } from '../people/FacePicture.tsx';
import { usePeopleTags } from '../people/usePeopleTags.ts';
import { Chip, Chips } from '../ui/Chip.tsx';
import styles from './Details.module.css';
import { Fact } from './Fact.tsx';

/** A crowd must not push the rest out of sight. The viewer shows every face. */
const MAX_UNNAMED = 5;

const sizeOf = ({ rect: [, , width, height] }: Face) => width * height;

function AddPerson({ ids, isFirst }: { ids: number[]; isFirst: boolean }) {
  const people = usePeopleTags();
  const [isAdding, setAdding] = useState(false);
  const field = useRef<HTMLDivElement>(null);

  function begin() {
    flushSync(() => setAdding(true));
    field.current?.querySelector('input')?.focus();
  }
  function add(name: string) {
    const tag = people.find((person) => person.name === name)?.path ?? `People/${name}`;
    return edit('tags.add', { ids: withFoldedFrames(ids), tag });
  }

  if (!isAdding) {
    return (
      <button
        type="button"
        className={isFirst ? styles.editable : styles.addPerson}
        data-empty
        aria-label="Add a person"
        title="Add a person"
        onClick={begin}
      >
        {isFirst ? 'Add a person' : <Plus size={14} />}
      </button>
    );
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it listens on behalf of the field within
    <div
      ref={field}
      className={styles.personField}
      // React Aria also sends a blur when its virtual focus moves into the list.
      onBlur={({ currentTarget }) => !currentTarget.contains(document.activeElement) && setAdding(false)}
    >
      <NameField
        label="Add a person"
        choices={[...new Map(people.map((person) => [person.name, person])).values()]}
        creates="New person"
        onPick={add}
      />
    </div>
  );
}

/** Who is in the photos, whether a face or only a tag says so. `photos` are the first of `ids`. */
export function People({ photos, ids }: { photos: PhotoDetails[]; ids: number[] }) {
  const names = new Map(usePeopleTags().map(({ id, name }) => [id, name]));
  const isOne = ids.length === 1;
  const found = useCall('faces.inPhoto', { photoId: ids[0] }, { enabled: isOne }).data;
  const faces = (isOne && found) || [];
  const tags = photos.map((photo) => photo.tags.filter(({ id }) => names.has(id)));
  const named = tally(tags, ids.length);
  const unnamed = faces.filter(({ name }) => name === null).sort((a, b) => sizeOf(b) - sizeOf(a));
  return (
    <Fact icon={Users}>
      <fieldset className={styles.people} aria-label="People">
        <Chips>
          {named.map(({ id, path, note }) => {
            const face = faces.find(({ name }) => name === names.get(id));
            return (
              <Chip
                key={id}
                label={names.get(id) ?? path}
                note={note}
                picture={face && <FacePicture face={face} />}
                onPress={() => goTo('listing', { tagIds: [id] })}
                onRemove={() => edit('tags.remove', { ids: withFoldedFrames(ids), tag: path })}
              />
            );
          })}
          {unnamed.slice(0, MAX_UNNAMED).map((face) => (
            <Chip
              key={`face ${face.id}`}
              label="Name…"
              picture={<FacePicture face={face} />}
              onPress={() => nameFace(face)}
            />
          ))}
          <AddPerson ids={ids} isFirst={named.length + unnamed.length === 0} />
        </Chips>
      </fieldset>
    </Fact>
  );
}
