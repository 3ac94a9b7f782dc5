import pLimit from 'p-limit';
import type { EngineContext } from '../context.ts';
import type { CloseLookRequest } from './algorithm/closeLook.ts';
import { AnswerTable } from './answerTable.ts';

export const CLOSE_LOOKS = 'close_looks';
/** Raise it when the comparison or its limits change. */
const VERSION = 2;
/** Keeps the workers busy, with no queue for the viewer to wait behind. */
const MAX_JOBS = 6;
const SAVE_BATCH = 100;
/** A thousand screenshots of one window are all doubtful pairs. The nearest come first, so the rest can be given up. */
const MAX_FAILURES = 3;

/** Settles doubtful pairs on the thumbnails, in a worker. That takes milliseconds a pair, so each answer is stored. */
export class CloseLooks {
  readonly #context: EngineContext;
  /** For a picture's key: whether it agrees with each other key. */
  readonly #answers: AnswerTable<boolean>;
  readonly #limit = pLimit(MAX_JOBS);
  readonly #failures = new Map<string, number>();
  readonly #unsaved: [first: string, second: string, agree: boolean][] = [];

  constructor(context: EngineContext) {
    this.#context = context;
    this.#answers = new AnswerTable(context.db, CLOSE_LOOKS, VERSION);
  }

  agree(first: string, second: string, question: CloseLookRequest): Promise<boolean> {
    return this.#limit(async () => {
      const failuresOf = (key: string) => this.#failures.get(key) ?? 0;
      const stored = this.#answers.get(first, second) ?? this.#answers.get(second, first);
      if (stored === undefined && Math.min(failuresOf(first), failuresOf(second)) >= MAX_FAILURES) return false;
      const agree = stored ?? (await this.#look(first, second, question));
      if (!agree) for (const key of [first, second]) this.#failures.set(key, failuresOf(key) + 1);
      return agree;
    });
  }

  async #look(first: string, second: string, question: CloseLookRequest): Promise<boolean> {
    const { pictures, workers } = this.#context;
    const thumbnails = [first, second].map((key) => pictures.thumbnailOf(key));
    const { agree } = await workers.run('compareThumbnails', { thumbnails, question });
    if (this.#unsaved.push([first, second, agree]) >= SAVE_BATCH) this.save();
    return agree;
  }

  /** Call it after the last answer. */
  save(): void {
    if (this.#unsaved.length === 0) return;
    this.#context.db.write([], () => {
      for (const [first, second, agree] of this.#unsaved.splice(0)) this.#answers.put(first, second, agree);
    });
  }
}
