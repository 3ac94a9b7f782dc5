import { setImmediate as nextTurn } from 'node:timers/promises';
import { TesseraError } from '../../../shared/errors.ts';
import type { EngineContext } from '../context.ts';

/** How long the engine's other calls wait at most for a turn. */
const TURN_MS = 8;

/** Runs long work between the engine's other calls, and ends it when the engine closes. */
export class Turns {
  #turnEnds = 0;
  #isClosed = false;

  constructor(context: Pick<EngineContext, 'onClose'>) {
    context.onClose(() => {
      this.#isClosed = true;
    });
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  async each<Item>(items: Iterable<Item>, work?: (item: Item) => unknown): Promise<void> {
    for (const item of items) {
      if (performance.now() > this.#turnEnds) {
        await nextTurn();
        this.#turnEnds = performance.now() + TURN_MS;
      }
      if (this.#isClosed) throw new TesseraError('engine-stopped', 'Tessera is closing.');
      const done = work?.(item);
      if (done instanceof Promise) await done;
    }
  }
}
