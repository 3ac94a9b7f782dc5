import type { Progress } from '../../../shared/contract/library.ts';

const WINDOW_MS = 15_000;

/** Turns a stage's count of remaining work, sampled now and then, into progress, rate and time left. */
export class Meter {
  #done = 0;
  #remaining = 0;
  #samples: { at: number; done: number }[] = [];

  measure(remaining: number, paused: boolean, now = Date.now()): Omit<Progress, 'stage' | 'label'> {
    this.#done = remaining === 0 ? 0 : this.#done + Math.max(0, this.#remaining - remaining);
    this.#remaining = remaining;
    if (paused || this.#done === 0) this.#samples = [];
    this.#samples = [...this.#samples.filter(({ at }) => now - at < WINDOW_MS), { at: now, done: this.#done }];

    const [first] = this.#samples;
    const perSecond = now > first.at ? (1000 * (this.#done - first.done)) / (now - first.at) : 0;
    const secondsLeft = perSecond > 0 ? remaining / perSecond : null;
    return { done: this.#done, total: this.#done + remaining, perSecond, secondsLeft, paused };
  }
}
