export interface Size {
  width: number;
  height: number;
}

/** `scale` is CSS pixels to a pixel of the photo. `x` and `y` are the point at the pane's centre, as fractions. */
export interface Zoom {
  scale: number;
  x: number;
  y: number;
}

/** A small picture is enlarged to fit, but not into a blur. */
const MAX_FIT = 2;
const MAX_SCALE = 8;

export function fitted(photo: Size, pane: Size): Zoom {
  return { scale: Math.min(MAX_FIT, pane.width / photo.width, pane.height / photo.height), x: 0.5, y: 0.5 };
}

/** Keeps the photo centred where it is smaller than the pane, and over the whole pane where it is larger. */
export function confined({ scale, x, y }: Zoom, photo: Size, pane: Size): Zoom {
  const confine = (centre: number, side: keyof Size) => {
    const half = Math.min(0.5, pane[side] / (2 * photo[side] * scale));
    return Math.min(1 - half, Math.max(half, centre));
  };
  return { scale, x: confine(x, 'width'), y: confine(y, 'height') };
}

/** Moves the photo by so many CSS pixels. */
export function panned(zoom: Zoom, photo: Size, dx: number, dy: number): Zoom {
  return { ...zoom, x: zoom.x - dx / (photo.width * zoom.scale), y: zoom.y - dy / (photo.height * zoom.scale) };
}

/** Changes the scale, keeping fixed the point that lies `dx` and `dy` from the pane's centre. */
export function scaled(zoom: Zoom, photo: Size, wanted: number, dx = 0, dy = 0): Zoom {
  return panned({ ...panned(zoom, photo, -dx, -dy), scale: Math.min(MAX_SCALE, wanted) }, photo, dx, dy);
}
