import { useState } from 'react';
import { confined, fitted, panned, type Size, scaled, type Zoom } from './zoom.ts';

const STEP = 1.5;

/** Whether a scale is less than another, as good as equal, or more: -1, 0 or 1. */
const sideOf = (scale: number, other: number) => (Math.abs(scale / other - 1) < 0.001 ? 0 : Math.sign(scale - other));

/** The zoom stays from one photo to the next of the same size, so that a burst can be compared for sharpness. */
export function useZoom(photo: Size, pane: Size) {
  const [chosen, setChosen] = useState<{ zoom: Zoom; photo: Size }>();
  const fit = fitted(photo, pane);
  const actual = 1 / devicePixelRatio;
  // A small photo is enlarged to fit, so its actual size lies further out.
  const least = Math.min(fit.scale, actual);
  const isFitted = chosen?.photo.width !== photo.width || chosen.photo.height !== photo.height;
  if (chosen && isFitted) setChosen(undefined);
  const zoomOf = (state: typeof chosen) => (state ? confined(state.zoom, photo, pane) : fit);

  function scaleBy(factor: number, dx?: number, dy?: number) {
    setChosen((state) => {
      const zoom = zoomOf(state);
      const scale = Math.max(Math.min(least, zoom.scale), zoom.scale * factor);
      // A step that reaches or passes the fit rests there.
      const [before, after] = [zoom.scale, scale].map((each) => sideOf(each, fit.scale));
      const rests = after === 0 ? before !== 0 || factor < 1 : after === -before;
      return rests ? undefined : { photo, zoom: scaled(zoom, photo, scale, dx, dy) };
    });
  }

  const zoom = isFitted ? fit : zoomOf(chosen);
  return {
    zoom,
    isFitted,
    canZoomOut: sideOf(zoom.scale, least) > 0,
    percent: Math.round((100 * zoom.scale) / actual),
    scaleBy,
    zoomIn: () => scaleBy(STEP),
    zoomOut: () => scaleBy(1 / STEP),
    /** Between fitting the pane and one pixel of the photo to one of the screen. */
    toggle: (dx?: number, dy?: number) =>
      setChosen(isFitted ? { photo, zoom: scaled(fit, photo, actual, dx, dy) } : undefined),
    pan: (dx: number, dy: number) =>
      setChosen((state) => state && { photo, zoom: panned(zoomOf(state), photo, dx, dy) }),
  };
}

export type Zooming = ReturnType<typeof useZoom>;
