// Tells bursts and exposure brackets among the frames that one camera wrote in a row.
import { runsOf } from '../../../../shared/runs.ts';

export interface Frame {
  /** In seconds. Whole, unless the camera records fractions. */
  time: number;
  shutterSeconds: number;
  /** How much light it was given, in stops, where the file says. */
  exposure: number | null;
}

interface Series<Each> {
  kind: 'burst' | 'bracket';
  frames: Each[];
}

/** Two frames are a retake, or a photo and its edit. */
const MIN_FRAMES = 3;
/** From the end of one exposure to the start of the next. */
const MAX_PAUSE = { burst: 1, bracket: 2 };
/** Cameras step by thirds of a stop, and round their shutter speeds. */
const SAME_EXPOSURE = 0.2;
/** Less than this is the camera's metering, following the scene. */
const MIN_BRACKET_STOPS = 1.2;

const follows = (before: Frame, frame: Frame, kind: keyof typeof MAX_PAUSE) =>
  frame.time - before.time <= before.shutterSeconds + MAX_PAUSE[kind];

/** How many frames from `start` on are a bracket, or 0. It ends where an exposure comes round again. */
function bracketLength(frames: Frame[], start: number): number {
  const stops: number[] = [];
  for (let at = start; at < frames.length; at++) {
    const { exposure } = frames[at];
    if (exposure === null || stops.some((other) => Math.abs(other - exposure) < SAME_EXPOSURE)) break;
    stops.push(exposure);
  }
  return stops.length >= MIN_FRAMES && Math.max(...stops) - Math.min(...stops) >= MIN_BRACKET_STOPS ? stops.length : 0;
}

function seriesOfScene<Each extends Frame>(frames: Each[]): Series<Each>[] {
  const brackets: Each[][] = [];
  const between: Each[][] = [[]];
  for (let at = 0; at < frames.length; ) {
    const length = bracketLength(frames, at);
    if (length > 0) {
      brackets.push(frames.slice(at, at + length));
      between.push([]);
    } else {
      between[between.length - 1].push(frames[at]);
    }
    at += length || 1;
  }
  const bursts = between.flatMap((rest) => runsOf(rest, (before, frame) => follows(before, frame, 'burst')));
  return [
    ...brackets.map((frames) => ({ kind: 'bracket' as const, frames })),
    ...bursts.filter(({ length }) => length >= MIN_FRAMES).map((frames) => ({ kind: 'burst' as const, frames })),
  ];
}

/** `frames` are in the order of taking. `areAlike` is asked only where the clock allows a series. */
export function findSeries<Each extends Frame>(frames: Each[], areAlike: (a: Each, b: Each) => boolean) {
  return runsOf(frames, (before, frame) => follows(before, frame, 'bracket'))
    .filter(({ length }) => length >= MIN_FRAMES)
    .flatMap((run) => runsOf(run, areAlike))
    .flatMap(seriesOfScene);
}

/** Highest for the middle exposure. In a bracket, sharpness would only tell the brightest edges. */
export function bracketMerits(frames: Frame[]): number[] {
  const stops = frames.map(({ exposure }) => exposure ?? 0);
  const middle = (Math.min(...stops) + Math.max(...stops)) / 2;
  return stops.map((exposure) => -Math.abs(exposure - middle));
}
