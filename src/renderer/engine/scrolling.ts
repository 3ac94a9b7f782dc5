const REST_MS = 300;

/** Returns a wait until nothing has scrolled for a moment. Work that can wait uses it, to leave the frames alone. */
function watchScrolling(): () => Promise<void> {
  let scrolledAt = -Infinity;
  window.addEventListener('scroll', () => (scrolledAt = performance.now()), { capture: true, passive: true });
  return async () => {
    while (performance.now() - scrolledAt < REST_MS) await new Promise((resolve) => setTimeout(resolve, REST_MS));
  };
}

export const whenStill = watchScrolling();
