import { useRef, useState } from 'react';

const FACTORS = [1, 2, 4, 8, 16];
const USUAL_FACTOR = 4;
/** Of what a magnified photo shows. */
const PAN_SHARE = 0.25;

const within = (low: number, value: number, high: number) => Math.min(high, Math.max(low, value));

/** One zoom for several photos: each is enlarged as much, about the same spot. */
export function useMagnifier() {
  const [factor, setFactor] = useState(1);
  /** Holds the spot as a CSS variable, so that following the pointer renders nothing. */
  const element = useRef<HTMLDivElement>(null);
  const spot = useRef({ x: 0.5, y: 0.5 });

  /** As fractions of a photo. */
  function moveTo(x: number, y: number): void {
    spot.current = { x: within(0, x, 1), y: within(0, y, 1) };
    element.current?.style.setProperty('--spot', `${100 * spot.current.x}% ${100 * spot.current.y}%`);
  }

  return {
    factor,
    element,
    moveTo,
    toggle: () => setFactor((now) => (now > 1 ? 1 : USUAL_FACTOR)),
    step: (by: number) => setFactor((now) => FACTORS[within(0, FACTORS.indexOf(now) + by, FACTORS.length - 1)]),
    pan(right: number, down: number) {
      const step = factor > 1 ? PAN_SHARE / (factor - 1) : 0;
      moveTo(spot.current.x + right * step, spot.current.y + down * step);
    },
  };
}
