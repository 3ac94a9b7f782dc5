// Divides a video's sampled frames into shots, where the picture changes, and takes one frame of each.

/** The mean difference of two miniatures, in levels, past which they show different things. */
const MIN_CHANGE = 14;
const GROWTH = 1.15;
/** The mean distance of a miniature's values from those of its first pixel. Below it, a frame is black or blank. */
const MIN_CONTRAST = 2;

function meanDifference(one: Uint8Array, other: ArrayLike<number>): number {
  return one.reduce((sum, value, at) => sum + Math.abs(value - other[at % other.length]), 0) / one.length;
}

const isBlank = (miniature: Uint8Array) => meanDifference(miniature, miniature.subarray(0, 3)) < MIN_CONTRAST;

/** A frame is compared with its shot's first, so a slow pan ends a shot too. */
function shotsOf(miniatures: Uint8Array[], frames: number[], maxChange: number): number[][] {
  const shots: number[][] = [];
  for (const frame of frames) {
    const shot = shots.at(-1);
    if (shot && meanDifference(miniatures[shot[0]], miniatures[frame]) <= maxChange) shot.push(frame);
    else shots.push([frame]);
  }
  return shots;
}

/** Returns from one to `max` indices, in rising order. `miniatures` are RGB, of one size, and in the order of time. */
export function chooseMoments(miniatures: Uint8Array[], max: number): number[] {
  const frames = [...miniatures.keys()].filter((frame) => !isBlank(miniatures[frame]));
  if (frames.length === 0) return [0];
  for (let maxChange = MIN_CHANGE; ; maxChange *= GROWTH) {
    const shots = shotsOf(miniatures, frames, maxChange);
    // The middle frame is the least likely to be part of a dissolve.
    if (shots.length <= max) return shots.map((shot) => shot[(shot.length - 1) >> 1]);
  }
}
