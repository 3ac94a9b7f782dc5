// Web Mercator, with the world as a square from 0 to 1 and north at the top.

/** The width of the world at zoom 0, and of a tile, in pixels. */
export const TILE_SIZE = 256;
/** The square ends here, short of the poles. */
export const MAX_LATITUDE = 85.0511;

export const mercatorX = (lon: number) => (lon + 180) / 360;

export function mercatorY(lat: number): number {
  const sine = Math.sin((Math.max(-MAX_LATITUDE, Math.min(MAX_LATITUDE, lat)) * Math.PI) / 180);
  return 0.5 - Math.log((1 + sine) / (1 - sine)) / (4 * Math.PI);
}
