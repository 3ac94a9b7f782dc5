import { batchesOf } from '../../../shared/batches.ts';
import { TesseraError } from '../../../shared/errors.ts';
import type { Db } from '../../library/db.ts';
import type { Shot } from './algorithm/shots.ts';
import { getShots } from './records.ts';
import type { Turns } from './turns.ts';

const BATCH = 1000;

/** What the library says of the photos that have a relative, and of those that are being judged. */
export class ShotCache {
  readonly #db: Db;
  readonly #turns: Turns;
  readonly #shots = new Map<number, Shot>();

  constructor(db: Db, turns: Turns) {
    this.#db = db;
    this.#turns = turns;
  }

  readonly get = (id: number): Shot => {
    const shot = this.#shots.get(id);
    if (!shot) throw new TesseraError('conflict', 'The library changed during the search. Try again.');
    return shot;
  };

  /** Returns those that it did not have. */
  async load(ids: number[]): Promise<number[]> {
    const missing = [...new Set(ids)].filter((id) => !this.#shots.has(id));
    await this.#read(missing, (shot) => this.#shots.set(shot.id, shot));
    return missing;
  }

  /** A typed caption, or a RAW that arrives, changes which photo is best without changing any picture. */
  refresh(): Promise<void> {
    return this.#read([...this.#shots.keys()], (shot) => {
      const known = this.get(shot.id);
      // A picture that has changed meanwhile has not been compared yet.
      if (known.pictureKey === shot.pictureKey) Object.assign(known, shot);
    });
  }

  forget(ids: Iterable<number>): void {
    for (const id of ids) this.#shots.delete(id);
  }

  #read(ids: number[], take: (shot: Shot) => void): Promise<void> {
    return this.#turns.each(batchesOf(ids, BATCH), (batch) => getShots<Shot>(this.#db, batch).forEach(take));
  }
}
