/** While `ask` is under way, another call joins it. So a second click opens no second dialog. */
export function oneAtATime<Args extends unknown[]>(ask: (...args: Args) => Promise<void>) {
  let asking: Promise<void> | undefined;
  return (...args: Args): Promise<void> => {
    asking ??= ask(...args).finally(() => {
      asking = undefined;
    });
    return asking;
  };
}
