import { DescriptorTable } from '../../library/descriptors.ts';
import type { Doubt } from '../../search/duplicates/judge.ts';
import type { EngineContext } from '../context.ts';
import { oneAtATime } from './oneAtATime.ts';

export const CLOSE_LOOKS = 'close_looks';
/** Raise it when the comparison or its limits change. */
const VERSION = 1;
/** Keeps the workers busy, with no queue for the viewer to wait behind. */
const AT_ONCE = 6;

/** Settles doubts on the thumbnails, in a worker. That takes milliseconds a pair, so each answer is stored. */
export class CloseLooks {
  readonly #context: EngineContext;
  /** For a picture's hash, JSON: whether it agrees with each other hash. */
  readonly #answers: DescriptorTable;
  readonly #lanes = Array.from({ length: AT_ONCE }, oneAtATime);
  #asked = 0;

  constructor(context: EngineContext) {
    this.#context = context;
    this.#answers = new DescriptorTable(context.db, CLOSE_LOOKS, VERSION);
  }

  #answersOf(hash: string): Record<string, boolean> {
    const json = this.#answers.get(hash);
    return json ? JSON.parse(new TextDecoder().decode(json)) : {};
  }

  async agree(first: string, second: string, { orientation, frame, isStrict }: Doubt): Promise<boolean> {
    const { db, pictures, workers } = this.#context;
    const known = this.#answersOf(first)[second] ?? this.#answersOf(second)[first];
    if (known !== undefined) return known;
    const thumbnails = [first, second].map((hash) => pictures.thumbnailOf(hash));
    const question = { orientation, frame, isStrict };
    const lane = this.#lanes[this.#asked++ % AT_ONCE];
    const answer = await lane(() => workers.run('compareThumbnails', { thumbnails, question }));
    db.write([], () =>
      this.#answers.put(first, Buffer.from(JSON.stringify({ ...this.#answersOf(first), [second]: answer.agree }))),
    );
    return answer.agree;
  }
}
