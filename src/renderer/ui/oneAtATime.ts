/** While `ask` is under way, another call counts as cancelled. So a second click or key opens no second dialog. */
export function oneAtATime<Args extends unknown[], Answer>(ask: (...args: Args) => Promise<Answer>) {
  let isAsking = false;
  return async (...args: Args): Promise<Answer | undefined> => {
    if (isAsking) return undefined;
    isAsking = true;
    try {
      return await ask(...args);
    } finally {
      isAsking = false;
    }
  };
}
