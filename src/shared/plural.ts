// For the engine and the command line, which write numbers the same everywhere. The window follows the user’s locale.

/** Rounded, as `1,200`. A small number spares a short command the loading of locale data. */
export function withCommas(amount: number): string {
  const whole = Math.round(amount);
  return whole < 1000 ? String(whole) : whole.toLocaleString('en');
}

/** `1 photo`, `1,200 photos`. */
export function counted(count: number, noun = 'photo'): string {
  return `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export const describeRating = (rating: number): string => (rating < 0 ? 'rejected' : counted(rating, 'star'));
