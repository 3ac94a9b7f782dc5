import { CalendarDays } from 'lucide-react';
import { useState } from 'react';
import type { Filter } from '../../../shared/contract/browse.ts';
import type { FilterChoices } from '../../../shared/contract/finding.ts';
import { dateError, rangeError } from '../../../shared/dates.ts';
import { IconButton } from '../../ui/Button.tsx';
import { TextField } from '../../ui/controls.tsx';
import { Popover } from '../../ui/Menu.tsx';
import { narrowBy } from '../narrow.ts';
import { DatePicker, type Range } from './DatePicker.tsx';
import styles from './Filters.module.css';

type End = 'from' | 'to';
type Texts = Record<End, string>;

const PLACEHOLDER = 'YYYY-MM-DD';

function errorsOf({ from, to }: Texts): Partial<Texts> {
  const fromError = from && dateError(from);
  return { from: fromError, to: to && (dateError(to) ?? (fromError ? undefined : rangeError({ from, to }))) };
}

/** A field filters only while it holds a whole, possible date, and never by what it held a few keys ago. */
export function DateFields({ filter, days }: { filter: Filter; days?: FilterChoices['days'] }) {
  const [texts, setTexts] = useState<Texts>({ from: filter.from ?? '', to: filter.to ?? '' });
  const [typingIn, setTypingIn] = useState<End>();
  const errors = errorsOf(texts);

  function type(end: End, typed: string) {
    const next = { ...texts, [end]: typed.trim().replace(/[/.]/g, '-') };
    const wrong = errorsOf(next);
    const [from, to] = (['from', 'to'] as const).map((each) => (next[each] && !wrong[each] ? next[each] : undefined));
    setTexts(next);
    if (from !== filter.from || to !== filter.to) narrowBy({ from, to });
  }

  function pick({ from = '', to = '' }: Range) {
    setTexts({ from, to });
    narrowBy({ from, to });
  }

  function field(end: End, label: string) {
    const isUnfinished = typingIn === end && texts[end].length < PLACEHOLDER.length && dateError(texts[end]);
    return (
      <TextField
        label={label}
        placeholder={PLACEHOLDER}
        value={texts[end]}
        error={isUnfinished ? undefined : errors[end]}
        onFocusChange={(focused) => setTypingIn(focused ? end : undefined)}
        onChange={(typed) => type(end, typed)}
      />
    );
  }

  return (
    <div className={styles.dates}>
      {field('from', 'From')}
      {field('to', 'To')}
      <Popover label="Calendar" trigger={<IconButton icon={CalendarDays} label="Choose dates" isDisabled={!days} />}>
        {days && <DatePicker range={filter} days={days} onPick={pick} />}
      </Popover>
    </div>
  );
}
