import type { FileType } from '../../shared/contract/browse.ts';

const whole = new Intl.NumberFormat();

export const formatNumber = (value: number): string => whole.format(value);

/** `countOf(1200, 'photo')` is "1,200 photos", with the digits grouped as the user's language does. */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

export function formatBytes(bytes: number): string {
  const units = ['bytes', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const value = bytes / 1000 ** power;
  return `${value.toLocaleString(undefined, { maximumFractionDigits: value < 10 ? 1 : 0 })} ${units[power]}`;
}

/** Formats wall-clock times such as `2024-06`, `2024-06-01` or `2024-06-01T14:03:00`, whatever the time zone. */
export function wallClockFormat(options: Intl.DateTimeFormatOptions): (time: string) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (time) => {
    format ??= new Intl.DateTimeFormat(undefined, { ...options, timeZone: 'UTC' });
    const date = new Date(time.includes('T') ? `${time}Z` : time);
    return Number.isNaN(date.getTime()) ? time : format.format(date);
  };
}

export const formatDate = wallClockFormat({ dateStyle: 'medium' });
export const formatDateTime = wallClockFormat({ dateStyle: 'medium', timeStyle: 'short' });
/** With seconds, which tell the frames of a burst apart. */
export const formatExactTime = wallClockFormat({ dateStyle: 'medium', timeStyle: 'medium' });
export const formatMonth = wallClockFormat({ month: 'long', year: 'numeric' });
export const monthName = wallClockFormat({ month: 'long' });

/** The last name of a path from any system. */
export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** The names of the folders that lead to each file, from the last folder that they all share. */
export function foldersFromShared(files: string[]): string[][] {
  const paths = files.map((file) => file.split(/[\\/]/).slice(0, -1));
  const [first = []] = paths;
  const parting = first.findIndex((name, depth) => paths.some((path) => path[depth] !== name));
  const shared = parting < 0 ? first.length : parting;
  return paths.map((path) => path.slice(Math.max(0, shared - 1)));
}

/** Whether a typed path begins at a root, a drive or the home folder, on any system. */
export const isWholePath = (path: string): boolean => /^(~($|[/\\])|[/\\]|[a-z]:[/\\])/i.test(path);

export const classes = (...names: (string | false | null | undefined)[]): string => names.filter(Boolean).join(' ');

export const typeNames: Record<FileType, string> = {
  jpeg: 'JPEG',
  heic: 'HEIC',
  raw: 'RAW',
  png: 'PNG',
  tiff: 'TIFF',
  webp: 'WebP',
  avif: 'AVIF',
  jxl: 'JPEG XL',
  gif: 'GIF',
  bmp: 'BMP',
  psd: 'PSD',
  mov: 'MOV',
  mp4: 'MP4',
  avi: 'AVI',
  mts: 'MTS',
  mkv: 'MKV',
  webm: 'WebM',
  '3gp': '3GP',
  mpeg: 'MPEG',
  wmv: 'WMV',
};
