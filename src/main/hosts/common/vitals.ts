// How a host tells an engine that hangs from one that is busy. They share memory, since a busy thread sends no messages.

/** `turns` counts turns of the engine's event loop, and `statements` what it has asked of the database. */
export type Vitals = Record<'turns' | 'statements', Int32Array>;

export const sharedNumber = () => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
export const newVitals = (): Vitals => ({ turns: sharedNumber(), statements: sharedNumber() });

export const CHECK_EVERY_MS = 250;
/** Work that goes from statement to statement, such as a large import, gets this many times as long. */
const BUSY_ALLOWANCE = 15;

/**
 * Calls `onHang` once the engine has been unresponsive for `limitMs`, and returns a function that ends the watch.
 * It counts its own checks and never reads the clock, so the time that a computer sleeps does not count.
 */
export function watchVitals(vitals: Vitals, limitMs: number, onHang: () => void): () => void {
  const timeSinceChange = (counter: Int32Array) => {
    let [last, checks] = [0, 0];
    return () => {
      const count = Atomics.load(counter, 0);
      checks = count === last ? checks + 1 : 0;
      last = count;
      return checks * CHECK_EVERY_MS;
    };
  };
  const [sinceTurn, sinceStatement] = [timeSinceChange(vitals.turns), timeSinceChange(vitals.statements)];
  const timer = setInterval(() => {
    const [blockedMs, idleMs] = [sinceTurn(), sinceStatement()];
    if (Math.min(blockedMs, idleMs) < limitMs && blockedMs < limitMs * BUSY_ALLOWANCE) return;
    clearInterval(timer);
    onHang();
  }, CHECK_EVERY_MS).unref();
  return () => clearInterval(timer);
}
