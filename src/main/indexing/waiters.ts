import { type ErrorData, TesseraError } from '../../shared/errors.ts';
import type { Stage } from './stages/stage.ts';

/** A caller that waits for some stages to have nothing left. */
export interface Wait {
  stages: Stage[];
  /** Of the scan that must come first. Without one, the stages need no lock and go before all others. */
  ticket?: number;
}

export class Waiters {
  readonly #waits = new Map<Wait, PromiseWithResolvers<void>>();

  get isEmpty(): boolean {
    return this.#waits.size === 0;
  }

  get urgentStages(): Stage[] {
    return [...this.#waits.keys()].flatMap(({ stages, ticket }) => (ticket === undefined ? stages : []));
  }

  get stagesNeedingLock(): Stage[] {
    return [...this.#waits.keys()].flatMap(({ stages, ticket }) => (ticket === undefined ? [] : stages));
  }

  add(wait: Wait): Promise<void> {
    const answer = Promise.withResolvers<void>();
    this.#waits.set(wait, answer);
    return answer.promise;
  }

  /** Answers each caller for whom `verdict` has an outcome. */
  settle(verdict: (wait: Wait) => 'done' | 'waiting' | ErrorData): void {
    for (const [wait, { resolve, reject }] of this.#waits) {
      const outcome = verdict(wait);
      if (outcome === 'waiting') continue;
      this.#waits.delete(wait);
      if (outcome === 'done') resolve();
      else reject(new TesseraError(outcome.code, outcome.message));
    }
  }
}
