/** Returns a function that starts each piece of work once all that it was given before has ended. */
export function oneAtATime() {
  let latest: Promise<unknown> = Promise.resolve();
  return <Result>(work: () => Promise<Result>): Promise<Result> => {
    const result = latest.then(work);
    latest = result.catch(() => {});
    return result;
  };
}
