/** What a date means where the user lives. */
export interface Customs {
  /** 05/04/2014 is the fourth of May. */
  isMonthFirst: boolean;
  /** Summer begins in December. */
  isSouthern: boolean;
}

/** The countries that have their winter in July. */
const SOUTH = 'AO AR AU BO BR BW CL FJ FK LS MG MU MW MZ NA NC NZ PE PF PY RE SZ UY ZA ZM ZW'.split(' ');

/** By default, those of the system's region. */
export function customsOf(locale?: string): Customs {
  const format = new Intl.DateTimeFormat(locale);
  const order = format.formatToParts(0).map(({ type }) => type);
  return {
    isMonthFirst: order.indexOf('month') < order.indexOf('day'),
    isSouthern: SOUTH.includes(new Intl.Locale(format.resolvedOptions().locale).region ?? ''),
  };
}
