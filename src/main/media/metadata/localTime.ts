/** As `2024-06-01T14:03:00.000+02:00`. `zone` is a name or an offset; without one, it is this computer's. */
export function localTime(epochMs: number, zone?: string): string {
  const format = new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' });
  const [, sign = '+', hours = '00', minutes = '00'] = /GMT([-+])(\d\d):(\d\d)/.exec(format.format(epochMs)) ?? [];
  const offsetMs = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  return new Date(epochMs + offsetMs).toISOString().replace('Z', `${sign}${hours}:${minutes}`);
}
