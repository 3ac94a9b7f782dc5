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

/** `3 photos`, `1 video` or `3 photos and 1 video`. The window passes its own `count`. */
export function countedItems(items: number, videos: number, count: (amount: number, noun: string) => string = counted) {
  if (videos === 0) return count(items, 'photo');
  return videos === items ? count(videos, 'video') : `${count(items - videos, 'photo')} and ${count(videos, 'video')}`;
}

export const describeRating = (rating: number): string => (rating < 0 ? 'rejected' : counted(rating, 'star'));
