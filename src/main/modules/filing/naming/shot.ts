// What is moved as one, and where to.

export interface Directory {
  folderId: number;
  root: string;
  subpath: string;
}

export interface FileAt extends Directory {
  name: string;
}

interface Sidecar {
  name: string;
  /** A picture that stays reads it too, so it is copied. */
  isShared: boolean;
}

/** Where a photo was before it was renamed or moved. */
export interface Origin {
  folderId: number;
  subpath: string;
  name: string;
  sidecars: Sidecar[];
}

export interface Picture {
  at: FileAt;
  /** Null for a RAW or a movie that has not been read, or cannot be. */
  photoId: number | null;
  capturedAt: string | null;
  sidecars: Sidecar[];
  origin: Origin;
}

/** Files that all move or all stay: a photo with its RAW and its movie. The first gives the others their name. */
export interface Shot {
  pictures: Picture[];
  /** How many photos and videos it is to the user, and how many of those are videos. */
  photos: number;
  videos: number;
  takenAt: string;
}

export interface Target extends FileAt {
  /** By `kindOfSidecar`, the names that its sidecars get back. `isThere` where the same bytes have that name already. */
  sidecars?: Record<string, { name: string; isThere?: boolean }>;
}

export interface Wish {
  shot: Shot;
  /** One for each picture. */
  targets: Target[];
  /** The files had these names before, so whatever lies beside them is no stranger. */
  isReturn?: boolean;
}

export interface Transfer {
  from: FileAt;
  to: FileAt;
  keepsSource?: boolean;
  isThere?: boolean;
  /** For a picture that is a photo. */
  photo?: { id: number; origin: Origin };
}

export const directoryKey = ({ folderId, subpath }: Omit<Directory, 'root'>) => `${folderId}/${subpath}`;
export const fileKey = (file: Omit<FileAt, 'root'>) => `${directoryKey(file)}/${file.name}`;
export const named = ({ folderId, root, subpath }: Directory, name: string): FileAt => ({
  folderId,
  root,
  subpath,
  name,
});
