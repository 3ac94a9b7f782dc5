// The dates of a filter: a year, a month or a day, as 2024, 2024-06 or 2024-06-01.

interface DateRange {
  from?: string;
  to?: string;
}

export const DATE_FORM = /^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$/;

/** The day after the last of a date's month. */
function startOfNextMonth(date: string): Date {
  const start = new Date(`${date.slice(0, 7)}-01`);
  start.setUTCMonth(start.getUTCMonth() + 1);
  return start;
}

const daysInMonth = (date: string) => new Date(startOfNextMonth(date).getTime() - 1).getUTCDate();
const isPastItsMonth = (date: string) => date.length === 10 && Number(date.slice(8)) > daysInMonth(date);

/** Says why a text is no date, if it is none. */
export function dateError(text: string): string | undefined {
  if (!DATE_FORM.test(text)) return 'A date reads 2024, 2024-06 or 2024-06-01.';
  if (isPastItsMonth(text)) return `${text.slice(0, 7)} has only ${daysInMonth(text)} days.`;
}

/** Both ends are included, so 2024-06 to 2024 is a range. */
export function rangeError({ from, to }: DateRange): string | undefined {
  if (from && to && from.slice(0, to.length) > to) return 'The range ends before it starts.';
}

/**
 * Version 0.1.0 stored days such as 2023-02-30, and ranges the wrong way round. The ends are put in order, and such a
 * day gives way to the real one that keeps the same photos.
 */
export function withPossibleDates<Stored extends DateRange>(stored: Stored): Stored {
  let { from, to } = stored;
  if (rangeError(stored)) [from, to] = [to, from];
  if (from && isPastItsMonth(from)) from = startOfNextMonth(from).toISOString().slice(0, 10);
  if (to && isPastItsMonth(to)) to = `${to.slice(0, 8)}${daysInMonth(to)}`;
  // Both ends lay past the end of one month.
  if (rangeError({ from, to })) from = to;
  return { ...stored, ...(from && { from }), ...(to && { to }) };
}
