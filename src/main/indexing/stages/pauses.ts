import type { Db } from '../../library/db.ts';
import { readSetting, writeSetting } from '../../library/settings.ts';

/** The stages that the user has paused. A model's can take hours, so its pause lasts until it is lifted. */
export class Pauses {
  readonly #db: Db;
  readonly #names: Set<string>;

  /** A command does what it is told, whatever is paused in the app. */
  constructor(db: Db, mode: 'watch' | 'once') {
    this.#db = db;
    this.#names = new Set(mode === 'watch' ? readSetting(db, 'pausedStages') : []);
  }

  has(stage: string): boolean {
    return this.#names.has(stage);
  }

  set(stage: string, paused: boolean, lasting: boolean): void {
    if (paused) this.#names.add(stage);
    else this.#names.delete(stage);
    if (!lasting) return;
    const others = readSetting(this.#db, 'pausedStages').filter((name) => name !== stage);
    this.#db.write([], () => writeSetting(this.#db, 'pausedStages', paused ? [...others, stage] : others));
  }
}
