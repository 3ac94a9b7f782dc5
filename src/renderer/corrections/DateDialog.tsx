import { useState } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import {
  type CorrectedDate,
  formatShift,
  knownPartOf,
  type Parsed,
  parseDate,
  parseShift,
  shifted,
} from '../../shared/corrections.ts';
import { twoDigits } from '../../shared/searchText/dates.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { Segmented, Select, TextField } from '../ui/controls.tsx';
import { formatExactTime, monthName } from '../ui/format.ts';
import { CorrectionDialog, type Subject, useFinish } from './CorrectionDialog.tsx';
import styles from './corrections.module.css';
import { correct } from './edits.ts';
import { describeMoment } from './words.ts';

const MONTHS = Array.from({ length: 12 }, (_, index) => twoDigits(index + 1));

const MODES = [
  { value: 'set', label: 'Set a date' },
  { value: 'shift', label: 'Shift the clock' },
] as const;

type Parts = Record<'year' | 'month' | 'day' | 'time', string>;

function partsOf({ takenAt, datePrecision }: Photo, isAlone: boolean): Parts {
  // A guess is nothing to build on, and one photo's time is not the others'.
  const known = datePrecision === 'guess' ? '' : knownPartOf(takenAt, datePrecision);
  return {
    year: known.slice(0, 4),
    month: known.slice(5, 7),
    day: known.slice(8, 10),
    time: isAlone ? known.slice(11) : '',
  };
}

/** Nothing while the year is still being typed. */
function readParts(parts: Parts): Parsed<CorrectedDate> | undefined {
  const [year, month, day, time] = [parts.year, parts.month, parts.day, parts.time].map((part) => part.trim());
  if (/^\d{0,3}$/.test(year)) return undefined;
  if (!/^\d{4}$/.test(year)) return { error: 'A year has four digits.' };
  if (day && !month) return { error: 'Choose the month, or leave the day empty.' };
  if (time && !day) return { error: 'Give the day, or leave the time empty.' };
  if (!/^\d{0,2}$/.test(day)) return { error: 'A day is a number from 1 to 31.' };
  if (time && !/^\d\d?:\d\d(:\d\d)?$/.test(time)) return { error: 'A time reads 14:03 or 14:03:20.' };
  return parseDate([year, month, day && twoDigits(day)].filter(Boolean).join('-') + (time && ` ${time}`));
}

/** The amount and the right time say the same, so whichever was typed last gives the other. */
type Shift = { field: 'by' | 'to'; text: string };

function readShift({ field, text }: Shift, takenAt: string): Parsed<number> | undefined {
  if (!text.trim()) return undefined;
  if (field === 'by') return parseShift(text);
  const { value, error } = parseDate(text);
  if (value?.precision !== 'time') return { error: error ?? 'Give the day and the time, as 2024-06-01 14:03.' };
  return { value: (Date.parse(`${value.takenAt}Z`) - Date.parse(`${takenAt}Z`)) / 1000 };
}

/** `first` is the photo by which the user judges the clock. */
export function DateDialog({ ids, named, first, onClose }: Subject & { first: Photo }) {
  const isAlone = ids.length === 1;
  const hasClock = first.datePrecision === 'time';
  const [mode, setMode] = useState<'set' | 'shift'>(!isAlone && hasClock ? 'shift' : 'set');
  const [initial] = useState(() => partsOf(first, isAlone));
  const [parts, setParts] = useState(initial);
  const [shift, setShift] = useState<Shift>({ field: 'by', text: '' });
  const finish = useFinish(onClose);

  const date = readParts(parts);
  const amount = readShift(shift, first.takenAt);
  const seconds = amount?.value;
  const rightTime = shifted(first.takenAt, seconds ?? 0);
  const change =
    mode === 'set'
      ? date?.value &&
        !(isAlone && parts === initial) && { date: knownPartOf(date.value.takenAt, date.value.precision) }
      : seconds && { shift: seconds };
  const part = (name: keyof Parts) => ({
    value: parts[name],
    onChange: (text: string) => setParts({ ...parts, [name]: text }),
  });
  const shiftField = (field: Shift['field'], otherwise: string) => ({
    value: shift.field === field ? shift.text : otherwise,
    onChange: (text: string) => setShift({ field, text }),
  });

  const error = (mode === 'set' ? date : amount)?.error;
  function outcome(): string {
    if (mode === 'shift')
      return seconds
        ? `It becomes ${formatExactTime(rightTime)}.${isAlone ? '' : ' The others move by as much.'}`
        : 'For a camera whose clock was wrong. Give either one.';
    if (!date?.value || (isAlone && parts === initial)) return 'A year is enough. Leave out what you do not know.';
    const words = describeMoment({ takenAt: date.value.takenAt, datePrecision: date.value.precision });
    return isAlone ? `It becomes ${words}.` : `All get the same date: ${words}.`;
  }

  return (
    <CorrectionDialog
      title={`Change the date of ${named}`}
      action={mode === 'set' ? 'Set date' : 'Shift'}
      onClose={onClose}
      onSubmit={change ? () => finish(() => correct(ids, change)) : undefined}
    >
      <div className={styles.example}>
        <div>
          <Thumbnail photo={first} />
        </div>
        <p>
          <strong>{first.name}</strong>
          {describeMoment(first)}
        </p>
      </div>
      {hasClock && <Segmented label="How to change it" options={MODES} value={mode} onChange={setMode} />}
      {mode === 'set' ? (
        <div key="set" className={styles.dateParts}>
          <TextField
            label="Year"
            inputMode="numeric"
            autoFocus
            onFocus={({ target }) => target.select()}
            {...part('year')}
          />
          <Select
            label="Month"
            options={[
              { value: '', label: 'Not known' },
              ...MONTHS.map((value) => ({ value, label: monthName(`2000-${value}`) })),
            ]}
            value={parts.month}
            onChange={(month) => setParts(month ? { ...parts, month } : { ...parts, month, day: '', time: '' })}
          />
          <TextField label="Day" inputMode="numeric" {...part('day')} />
          <TextField label="Time" placeholder="hh:mm" {...part('time')} />
        </div>
      ) : (
        <div key="shift" className={styles.shiftParts}>
          <TextField
            label="Shift by"
            placeholder="+1:30"
            autoFocus
            {...shiftField('by', seconds ? formatShift(seconds) : '')}
          />
          <TextField label="Right time of this photo" {...shiftField('to', rightTime.replace('T', ' '))} />
        </div>
      )}
      <p role="status" className={styles.outcome} data-error={error && true}>
        {error ?? outcome()}
      </p>
    </CorrectionDialog>
  );
}
