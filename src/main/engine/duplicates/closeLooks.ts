import { DescriptorTable } from '../../library/descriptors.ts';
import type { Doubt } from '../../search/duplicates/judge.ts';
import type { EngineContext } from '../context.ts';

/** Raise it when the comparison or its limits change. */
const VERSION = 1;

/** Settles doubts on the thumbnails, in a worker. That takes milliseconds a pair, so each answer is stored. */
export class CloseLooks {
  readonly #context: EngineContext;
  /** For a picture's hash, JSON: whether it agrees with each other hash. */
  readonly #answers: DescriptorTable;

  constructor(context: EngineContext) {
    this.#context = context;
    this.#answers = new DescriptorTable(context.db, 'close_looks', VERSION);
  }

  #answersOf(hash: string): Record<string, boolean> {
    const json = this.#answers.get(hash);
    return json ? JSON.parse(new TextDecoder().decode(json)) : {};
  }

  /** Undefined while a thumbnail cannot be read. */
  async agree(first: string, second: string, { orientation, frame, isUnedited }: Doubt): Promise<boolean | undefined> {
    const { db, pictures, workers } = this.#context;
    const known = this.#answersOf(first)[second] ?? this.#answersOf(second)[first];
    if (known !== undefined) return known;
    const thumbnails = [first, second].map((hash) => pictures.thumbnailOf(hash));
    const question = { orientation, frame, isUnedited };
    const answer = await workers.run('compareThumbnails', { thumbnails, question }).catch(() => undefined);
    if (!answer) return undefined;
    db.write([], () =>
      this.#answers.put(first, Buffer.from(JSON.stringify({ ...this.#answersOf(first), [second]: answer.agree }))),
    );
    return answer.agree;
  }
}
