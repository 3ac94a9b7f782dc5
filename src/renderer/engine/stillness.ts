const REST_MS = 300;
/** Someone who culls by keyboard never pauses, and must still see new photos. */
const MAX_PATIENCE_MS = 5000;

/** Returns a wait until the user has paused for a moment. Work that can wait uses it, to leave the frames alone. */
function watchInput(...types: string[]): () => Promise<void> {
  let usedAt = -Infinity;
  for (const type of types)
    window.addEventListener(type, () => (usedAt = performance.now()), { capture: true, passive: true });
  return async () => {
    const latest = performance.now() + MAX_PATIENCE_MS;
    while (performance.now() < Math.min(latest, usedAt + REST_MS))
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
  };
}

export const whenStill = watchInput('scroll', 'pointerdown', 'keydown');
export const whenScrollingRests = watchInput('scroll');

/** In milliseconds since the page began. */
const LAUNCH_MS = 2000;

/** Also lets the launch go first. */
export async function whenSettled(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, LAUNCH_MS - performance.now()));
  await whenStill();
}
