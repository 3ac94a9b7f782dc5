import type { Descriptors } from '../../indexing/describer.ts';
import { MINIATURE } from '../../indexing/identity/describer.ts';
import { isFatal, type Stage, type StageSetup, type WorkItem } from '../../indexing/stages/stage.ts';
import { EACH } from '../../library/db.ts';
import { DescriptorTable } from '../../library/descriptors.ts';
import { originalOf } from '../../library/originals.ts';
import { type Evidence, findBurstsOfDay, MEASURED_KEY } from './bursts.ts';

/** Raise it when sharpness is measured otherwise. */
const VERSION = 1;
/** Below every measured frame. It is tried again when its day next changes, as when its drive returns. */
const UNMEASURABLE = -1;

/** Grouping holds up calls, so it stops after the day that takes it past this. */
const SLICE_MS = 20;

const UNMEASURED = 'burst_frames INDEXED BY unmeasured_frames WHERE merit IS NULL';

function unlessFatal(error: unknown): undefined {
  if (isFatal(error)) throw error;
}

/** Finds the bursts of each day whose photos have changed, then measures their frames. */
export class BurstsStage implements Stage {
  readonly name = 'bursts';
  readonly label = 'Stacking bursts';
  readonly isEarly = true;
  readonly #setup: StageSetup;
  /** By picture key, so that a moved burst or a restored library needs no decoding. */
  readonly #sharpness: DescriptorTable;
  readonly #evidence: Evidence;
  readonly #measuring = new Set<number>();
  /** Pictures whose miniature grouping has missed, as after an upgrade, and those for which it cannot be made. */
  readonly #undescribed = new Set<string>();
  readonly #undescribable = new Set<string>();
  #isGrouping = false;

  constructor(setup: StageSetup) {
    this.#setup = setup;
    this.#sharpness = new DescriptorTable(setup.db, 'sharpness', VERSION);
    this.#evidence = {
      miniature: (key) => {
        const miniature = setup.derived.table(MINIATURE).get(key);
        if (!miniature && !this.#undescribable.has(key)) this.#undescribed.add(key);
        return miniature;
      },
      sharpness: (key) => {
        const bytes = this.#sharpness.get(key);
        return bytes && Buffer.from(bytes).readDoubleLE();
      },
    };
  }

  remaining(): number {
    return this.#setup.db.count(
      `SELECT (SELECT count(*) FROM stale_burst_days) + (SELECT count(*) FROM ${UNMEASURED})`,
    );
  }

  isDone(): boolean {
    return !this.#setup.db.value(`SELECT 1 FROM stale_burst_days UNION ALL SELECT 1 FROM ${UNMEASURED}`);
  }

  reset(): void {
    this.#measuring.clear();
    this.#isGrouping = false;
  }

  next(): WorkItem | undefined {
    const { db } = this.#setup;
    if (!this.#isGrouping && db.value('SELECT 1 FROM stale_burst_days')) {
      this.#isGrouping = true;
      return () => this.#group();
    }
    const id = db.value<number>(
      `SELECT photo_id FROM ${UNMEASURED} AND photo_id NOT IN ${EACH} ORDER BY photo_id DESC`,
      JSON.stringify([...this.#measuring]),
    );
    if (id === undefined) return undefined;
    this.#measuring.add(id);
    return () => this.#measure(id);
  }

  async #group(): Promise<() => void> {
    const { derived, pool } = this.#setup;
    const described = new Map<string, Descriptors>();
    for (const key of this.#undescribed) {
      const request = { kind: MINIATURE, thumbnail: derived.thumbnail(key), modelsFolder: '' };
      const descriptors = await pool.run('describe', request).catch(unlessFatal);
      if (descriptors) described.set(key, descriptors);
      else this.#undescribable.add(key);
    }
    this.#undescribed.clear();
    return () => {
      for (const [key, descriptors] of described) derived.saveDescriptors(key, descriptors);
      this.#isGrouping = false;
      this.#groupSomeDays();
    };
  }

  #groupSomeDays(): void {
    const { db } = this.#setup;
    const until = performance.now() + SLICE_MS;
    for (const day of db.values<string>('SELECT day FROM stale_burst_days ORDER BY day DESC LIMIT 200')) {
      if (findBurstsOfDay(db, day, this.#evidence)) db.bump('stacks');
      if (this.#undescribed.size > 0) return;
      db.run('DELETE FROM stale_burst_days WHERE day = ?', day);
      if (performance.now() > until) return;
    }
  }

  async #measure(id: number): Promise<() => void> {
    const { db, derived, pool } = this.#setup;
    const keyOf = () => db.value<string>(`SELECT ${MEASURED_KEY} FROM photos WHERE id = ?`, id) ?? '';
    const key = keyOf();
    const original = originalOf(db, key);
    const sharpness =
      this.#evidence.sharpness(key) ??
      (original &&
        (await pool.run('measureSharpness', { thumbnail: derived.thumbnail(key), original }).catch(unlessFatal)));
    return () => {
      this.#measuring.delete(id);
      if (sharpness !== undefined) this.#sharpness.put(key, new Uint8Array(Float64Array.of(sharpness).buffer));
      if (keyOf() !== key) return;
      db.run('UPDATE burst_frames SET merit = ? WHERE photo_id = ? AND merit IS NULL', sharpness ?? UNMEASURABLE, id);
      db.bump('stacks');
    };
  }
}
