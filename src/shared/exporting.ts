// What an export can be asked to do. It lies outside the contract, since the window uses it and that imports zod.
import { patternError } from './namePattern.ts';

export const PICTURE_FORMATS = ['jpeg', 'webp', 'avif', 'png', 'tiff'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];
export const EXPORT_FORMATS = ['original', ...PICTURE_FORMATS] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const hasQuality = (format: ExportFormat) => format === 'jpeg' || format === 'webp' || format === 'avif';
export const browsersShow = (format: ExportFormat) => format !== 'original' && format !== 'tiff';

export const GALLERY_SIDE = 2048;

export interface ExportOptions {
  /** Any but `original` makes new files, and videos become MP4s. */
  format: ExportFormat;
  /** In pixels. Null is the full size. */
  longSide: number | null;
  /** 1 to 100. */
  quality: number;
  /** Names the files, and may lead into subfolders. */
  pattern: string;
  zip: boolean;
  gallery: boolean;
  /** Whether originals go with their sidecars. */
  sidecars: boolean;
  /** Whether new files say where they were taken. */
  place: boolean;
  /** Whether new files name the people in them. */
  people: boolean;
}

export interface ExportPreset {
  name: string;
  options: ExportOptions;
  builtIn?: true;
}

export const DEFAULT_EXPORT: ExportOptions = {
  format: 'original',
  longSide: null,
  quality: 90,
  pattern: '{name}',
  zip: false,
  gallery: false,
  sidecars: true,
  place: false,
  people: false,
};

/** Fills in what was not asked for. A size, a quality or a gallery calls for JPEGs, unless a format is named. */
export function completeOptions(asked: Partial<ExportOptions>, base = DEFAULT_EXPORT): ExportOptions {
  const stated = Object.fromEntries(Object.entries(asked).filter(([, value]) => value !== undefined));
  const implied: Partial<ExportOptions> = {};
  if (base.format === 'original' && (asked.longSide || asked.quality || asked.gallery)) implied.format = 'jpeg';
  if (base.format === 'original' && asked.gallery) implied.longSide = GALLERY_SIDE;
  if (asked.format === 'original') implied.longSide = null;
  return { ...base, ...implied, ...stated };
}

/** Says why these options do not go together, if they do not. */
export function optionsError({ format, longSide, gallery, pattern }: ExportOptions): string | undefined {
  if (gallery && !browsersShow(format))
    return 'A web gallery needs a format that browsers show: JPEG, WebP, AVIF or PNG.';
  if (format === 'original' && longSide) return 'Originals cannot be resized. Choose a format, such as JPEG.';
  return patternError(pattern, { folders: true });
}

const builtIn = (name: string, asked: Partial<ExportOptions>): ExportPreset => ({
  name,
  options: completeOptions(asked),
  builtIn: true,
});

export const BUILT_IN_PRESETS = [
  builtIn('Originals', {}),
  builtIn('Print', { format: 'jpeg', quality: 95 }),
  builtIn('Client ZIP', { longSide: 3840, zip: true }),
  builtIn('Web', { longSide: 2048, quality: 85 }),
  builtIn('Email', { longSide: 1024, quality: 80 }),
  builtIn('Web gallery', { gallery: true, quality: 85 }),
];

export const isPresetNamed = (name: string) => (preset: ExportPreset) =>
  preset.name.toLowerCase() === name.trim().toLowerCase();

export const FORMAT_NAMES: Record<ExportFormat, string> = {
  original: 'Originals',
  jpeg: 'JPEG',
  webp: 'WebP',
  avif: 'AVIF',
  png: 'PNG',
  tiff: 'TIFF',
};

export const EXTENSIONS: Record<PictureFormat, string> = {
  jpeg: 'jpg',
  webp: 'webp',
  avif: 'avif',
  png: 'png',
  tiff: 'tif',
};

/** As “JPEG, 2048 pixels, quality 85, ZIP”. */
export function describeOptions(options: ExportOptions): string {
  const { format, longSide, quality, pattern, zip, gallery, sidecars, place, people } = options;
  const made = [longSide ? `${longSide} pixels` : 'full size', hasQuality(format) && `quality ${quality}`];
  const parts =
    format === 'original'
      ? [sidecars ? 'with sidecars' : 'without sidecars']
      : [...made, place && 'with place', people && 'with people'];
  const packing = [pattern !== DEFAULT_EXPORT.pattern && pattern, gallery && 'gallery', zip && 'ZIP'];
  return [FORMAT_NAMES[format], ...parts, ...packing].filter(Boolean).join(', ');
}
