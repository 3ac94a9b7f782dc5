// Apart from the contract, so that the window can use these without loading zod.

const TYPES_OF_KIND = {
  photo: ['jpeg', 'png', 'webp', 'gif', 'tiff', 'avif', 'heic', 'raw', 'jxl', 'bmp', 'psd'],
  video: ['mov', 'mp4', 'avi', 'mts', 'mkv', 'webm', '3gp', 'mpeg', 'wmv'],
} as const;

/** What an item is, whatever its format. */
export type MediaKind = keyof typeof TYPES_OF_KIND;
export type FileType = (typeof TYPES_OF_KIND)[MediaKind][number];
export type VideoType = (typeof TYPES_OF_KIND)['video'][number];
export const mediaKinds = Object.keys(TYPES_OF_KIND) as MediaKind[];
export const videoTypes = TYPES_OF_KIND.video;
export const fileTypes: readonly FileType[] = Object.values(TYPES_OF_KIND).flat();

export const kindOfType = Object.fromEntries(
  Object.entries(TYPES_OF_KIND).flatMap(([kind, types]) => types.map((type) => [type, kind])),
) as Record<FileType, MediaKind>;

export const isVideoType = (type?: FileType): type is VideoType => type !== undefined && kindOfType[type] === 'video';
