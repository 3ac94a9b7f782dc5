import type { Filter } from '../../../shared/contract/browse.ts';
import { type TagPart, tagIdsIn } from '../../../shared/filterParts.ts';
import { flatten } from '../../../shared/trees.ts';
import { useCall } from '../../engine/queries.ts';
import { tagChoice } from '../../organise/completion.ts';
import { NameField } from '../../organise/NameField.tsx';
import { Chip, Chips } from '../../ui/Chip.tsx';
import { Field, Segmented } from '../../ui/controls.tsx';
import { tagLabel } from '../chips.ts';
import { narrowBy } from '../narrow.ts';

const MATCHES = [
  { value: 'tagIds', label: 'All of them' },
  { value: 'anyTagIds', label: 'Any of them' },
] as const;

export function TagFields({ filter }: { filter: Filter }) {
  const tree = useCall('tags.list', {}).data;
  const tags = tree && flatten(tree);
  const used = tagIdsIn(filter);
  const choices = (tags ?? []).filter(({ id }) => !used.includes(id)).map(tagChoice);
  const wantedIn = filter.anyTagIds ? 'anyTagIds' : 'tagIds';
  const wanted = [...(filter.tagIds ?? []), ...(filter.anyTagIds ?? [])];

  const chipsOf = (part: TagPart) =>
    filter[part]?.map((id) => (
      <Chip
        key={id}
        label={tagLabel(tags, id)}
        note={part === 'tagIds' && filter.anyTagIds ? 'always' : undefined}
        onRemove={() => narrowBy({ [part]: filter[part]?.filter((other) => other !== id) })}
      />
    ));

  function field(label: string, part: TagPart) {
    function add(path: string) {
      const added = tags?.filter((tag) => tag.path === path).map(({ id }) => id) ?? [];
      narrowBy({ [part]: [...(filter[part] ?? []), ...added], untagged: undefined });
    }
    return <NameField label={label} choices={choices} suggested={null} onPick={add} />;
  }

  return (
    <>
      <Field label="With these tags or people">
        <Chips>
          {chipsOf('tagIds')}
          {chipsOf('anyTagIds')}
        </Chips>
        {field('Require a tag', wantedIn)}
        {wanted.length > 1 && (
          <Segmented
            label="Photos must have"
            options={MATCHES}
            value={wantedIn}
            onChange={(part) => narrowBy({ tagIds: undefined, anyTagIds: undefined, [part]: wanted })}
          />
        )}
      </Field>
      <Field label="Without these">
        <Chips>{chipsOf('notTagIds')}</Chips>
        {field('Leave out a tag', 'notTagIds')}
      </Field>
    </>
  );
}
