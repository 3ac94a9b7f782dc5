import type { Exposure } from './contract/photos.ts';

/** What a file, or a sidecar beside it, says about a photo. Null and empty mean that it says nothing. */
export interface Metadata {
  /** Wall-clock time, as `2024-06-01T14:03:00`. */
  takenAt: string | null;
  offset: string | null;
  camera: string | null;
  lens: string | null;
  exposure: Exposure;
  gps: { lat: number; lon: number } | null;
  caption: string | null;
  /** 0 to 5, or -1 for rejected. */
  rating: number | null;
  favourite: boolean | null;
  /** A nested keyword reads `Places/Rome`. */
  keywords: string[];
}

export const NO_METADATA: Readonly<Metadata> = {
  takenAt: null,
  offset: null,
  camera: null,
  lens: null,
  exposure: { seconds: null, fNumber: null, iso: null, focalLength: null },
  gps: null,
  caption: null,
  rating: null,
  favourite: null,
  keywords: [],
};
