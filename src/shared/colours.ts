// Colours as people write them and as they see them.

/** sRGB, each channel from 0 to 255. */
export type Rgb = readonly [red: number, green: number, blue: number];
/** Oklab, in which equal distances look about equally different. Lightness runs from 0 to 1. */
export type Oklab = readonly [lightness: number, a: number, b: number];

export const BAD_COLOUR = 'Write a colour as six hexadecimal digits, such as #e6c81e.';

/** `#e6c81e`, from that or from `E6C81E` or `#ec1`. Undefined for anything else. */
export function parseHex(text: string): string | undefined {
  const [, digits] = /^#?([0-9a-f]{3}|[0-9a-f]{6})$/.exec(text.trim().toLowerCase()) ?? [];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
}

export function toRgb(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export const toHex = (rgb: Rgb): string =>
  `#${rgb.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;

const LINEAR = Float64Array.from({ length: 256 }, (_, level) =>
  level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
);

/** Björn Ottosson's matrices. Channels beyond their range count as at its end. */
export function toOklab(red: number, green: number, blue: number): Oklab {
  const r = LINEAR[Math.max(0, Math.min(255, red + 0.5)) | 0];
  const g = LINEAR[Math.max(0, Math.min(255, green + 0.5)) | 0];
  const b = LINEAR[Math.max(0, Math.min(255, blue + 0.5)) | 0];
  const long = Math.cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  const medium = Math.cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  const short = Math.cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  return [
    0.2104542553 * long + 0.793617785 * medium - 0.0040720468 * short,
    1.9779984951 * long - 2.428592205 * medium + 0.4505937099 * short,
    0.0259040371 * long + 0.7827717662 * medium - 0.808675766 * short,
  ];
}

/** The square of the difference, in which hue and chroma count double: shade and sun change mostly lightness. */
export const squaredDifference = (first: Oklab, second: Oklab): number =>
  (first[0] - second[0]) ** 2 + 4 * ((first[1] - second[1]) ** 2 + (first[2] - second[2]) ** 2);

export interface ColourShare {
  colour: string;
  /** Of the photo, from 0 to 1. */
  share: number;
}

/** Colours without a share divide what the others leave. Shares that come to more than the whole are proportions. */
export function withShares(colours: readonly { colour: string; share?: number }[]): ColourShare[] {
  const given = colours.flatMap(({ share }) => share ?? []);
  const taken = given.reduce((sum, share) => sum + share, 0);
  const others = colours.length - given.length;
  const each = taken < 0.999 ? (1 - taken) / (others || 1) : taken / given.length;
  const total = Math.max(1, taken + others * each);
  return colours.map(({ colour, share = each }) => ({ colour, share: share / total }));
}
