// What a call to `photos.correct` asks for: checked, and put into words.
import type { CheckedInput } from '../../../shared/contract/index.ts';
import {
  COLOUR_LABELS,
  CORRECTED_FIELDS,
  type CorrectedDate,
  FIELD_NAMES,
  formatShift,
  isInFuture,
  parseDate,
  positionError,
  shifted,
  TEXT_FIELDS,
} from '../../../shared/corrections.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { EARLIEST_YEAR } from '../../../shared/photoDates.ts';
import { composed } from '../../media/orientation.ts';
import type { Correction } from './apply.ts';

type Request = Omit<CheckedInput<'photos.correct'>, 'ids'>;

const ORIENTATIONS = { 90: 6, 180: 3, 270: 8, horizontal: 2, vertical: 4 };
const DAY_SECONDS = 86_400;
const MIN_ZONE_STEP_SECONDS = 1800;

function refuse(cause: string | undefined): void {
  if (cause) throw new TesseraError('invalid-input', cause);
}

/** As a sidecar would give it back: XML holds no control characters. */
function tidy(text: string | null | undefined): string | null | undefined {
  if (typeof text !== 'string') return text;
  const plain = text.toWellFormed().replace(/\r\n?/g, '\n');
  return (
    plain
      .replace(/[^\P{Cc}\t\n]/gu, '')
      .trim()
      .normalize('NFC') || null
  );
}

function spellLabel(label: string | null | undefined) {
  return COLOUR_LABELS.find((colour) => colour.toLowerCase() === label?.toLowerCase()) ?? label;
}

/** A date without a time of day has no clock to put right. */
function shiftDate(date: CorrectedDate, seconds: number, nameOf: () => string): CorrectedDate | undefined {
  const isKnownEnough = date.precision === 'time' || (date.precision === 'day' && seconds % DAY_SECONDS === 0);
  if (!isKnownEnough) return undefined;
  const takenAt = shifted(date.takenAt, seconds);
  if (takenAt < String(EARLIEST_YEAR)) refuse(`That shift would date ${nameOf()} before ${EARLIEST_YEAR}.`);
  if (seconds > 0 && isInFuture(takenAt))
    refuse(`That shift would date ${nameOf()} in the future, on ${takenAt.slice(0, 10)}.`);
  // A clock that was half an hour or more off may have been set to another zone, so its offset says nothing.
  return { ...date, takenAt, offset: Math.abs(seconds) < MIN_ZONE_STEP_SECONDS ? date.offset : null };
}

function labelOf({ revert = [], rotate, flip, shift, ...values }: Request, photos: string): string {
  const set = CORRECTED_FIELDS.flatMap((field) => (field === 'turn' || values[field] === undefined ? [] : field));
  const reverted = revert.length === 1 ? `the ${FIELD_NAMES[revert[0]]} of ${photos}` : photos;
  const steps = [
    revert.length > 0 && `Reverted ${reverted}`,
    rotate && `Turned ${photos}`,
    flip && `Flipped ${photos}`,
    shift && `Shifted the time of ${photos} by ${formatShift(shift)}`,
    ...set.map((field) => {
      if (field === 'label' && values.label) return `Labelled ${photos} ${values.label}`;
      return `${values[field] === null ? 'Removed' : 'Set'} the ${FIELD_NAMES[field]} of ${photos}`;
    }),
  ].filter((step) => typeof step === 'string');
  return steps.length === 1 ? steps[0] : `Corrected ${photos}`;
}

export function correctionFor(request: Request, nameOf: (id: number) => string): Correction {
  const { revert, rotate, flip, shift, gps } = request;
  const parsed = request.date === undefined ? undefined : parseDate(request.date);
  refuse(parsed?.error ?? (gps ? positionError(gps) : undefined));
  if (parsed && shift !== undefined) refuse('Give a date or a shift, not both.');
  const texts = {
    ...Object.fromEntries(TEXT_FIELDS.map((field) => [field, tidy(request[field])])),
    label: spellLabel(tidy(request.label)),
  };
  const turns = [rotate, flip].flatMap((turn) => (turn ? ORIENTATIONS[turn] : []));
  return {
    revert,
    change: (now, id) => ({
      ...texts,
      gps,
      turn: turns.length > 0 ? turns.reduce(composed, now.turn) : undefined,
      date: shift ? now.date && shiftDate(now.date, shift, () => nameOf(id)) : parsed?.value,
    }),
    label: (photos) => labelOf({ ...request, ...texts }, photos),
  };
}
