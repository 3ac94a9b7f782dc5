import { ToggleButton } from 'react-aria-components';
import type { Filter } from '../../../shared/contract/browse.ts';
import { RECENT_DAYS, withPart } from '../../../shared/filterParts.ts';
import { useCall } from '../../engine/queries.ts';
import { Field } from '../../ui/controls.tsx';
import { Stars } from '../../ui/Stars.tsx';
import { narrowBy, narrowTo } from '../narrow.ts';
import { DateFields } from './DateFields.tsx';
import { FileTypes } from './FileTypes.tsx';
import styles from './Filters.module.css';
import { Selects } from './Selects.tsx';
import { TagFields } from './TagFields.tsx';

const SWITCHES: [label: string, part: Filter][] = [
  ['Favourites', { favourite: true }],
  ['Unrated', { unrated: true }],
  ['Untagged', { untagged: true }],
  ['Recently added', { addedWithinDays: RECENT_DAYS }],
];

function Switches({ filter }: { filter: Filter }) {
  return (
    <fieldset className={styles.pills} aria-label="Show only">
      {SWITCHES.map(([label, part]) => {
        const [name] = Object.keys(part) as (keyof Filter)[];
        return (
          <ToggleButton
            key={name}
            isSelected={filter[name] !== undefined && filter[name] !== false}
            onChange={(isOn) => (isOn ? narrowTo(withPart(filter, part)) : narrowBy({ [name]: undefined }))}
          >
            {label}
          </ToggleButton>
        );
      })}
    </fieldset>
  );
}

/** Each change shows at once. */
export function FilterForm({ filter }: { filter: Filter }) {
  const choices = useCall('filters.choices', { filter }, { keepPrevious: true }).data;
  return (
    <div className={styles.form}>
      <Switches filter={filter} />
      <div className={styles.column}>
        <DateFields filter={filter} days={choices?.days} />
        <Field label="Rated at least">
          <Stars
            label="Rated at least"
            value={filter.minRating ?? 0}
            onChange={(stars) => narrowBy({ minRating: stars || undefined, unrated: undefined })}
          />
        </Field>
        <TagFields filter={filter} />
      </div>
      <Selects filter={filter} choices={choices} />
      <FileTypes filter={filter} />
    </div>
  );
}
