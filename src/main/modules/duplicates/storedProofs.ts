import pLimit from 'p-limit';
import type { EngineContext } from '../context.ts';
import type { Derivation } from './algorithm/proof/tally.ts';
import { AnswerTable } from './answerTable.ts';
import type { Contents } from './fileContents.ts';
import type { IndexedFile } from './indexedFile.ts';

const PROOFS = 'spare_proofs';
/** Raise it when the comparison or its limits change. */
const VERSION = 6;
/** Each job holds two decoded pictures, and the viewer shares the workers. */
const MAX_JOBS = 2;

/** Reads files in a worker, once: each answer is stored under the hashes that it is about. */
export class StoredProofs {
  readonly #context: EngineContext;
  /** For a file's hash: its contents, and how each other hash explains it. */
  readonly #table: AnswerTable<unknown>;
  readonly #limit = pLimit(MAX_JOBS);
  readonly #running = new Map<string, Promise<unknown>>();

  constructor(context: EngineContext) {
    this.#context = context;
    this.#table = new AnswerTable(context.db, PROOFS, VERSION);
  }

  contents({ path, hash }: IndexedFile): Promise<Contents> {
    return this.#answer(hash, 'contents', () => this.#context.workers.run('contentsOf', { path, hash }));
  }

  derivation(reference: IndexedFile, copy: IndexedFile): Promise<Derivation> {
    return this.#answer(copy.hash, reference.hash, () =>
      this.#context.workers.run('compareFiles', { reference, copy }),
    );
  }

  async #answer<Answer>(hash: string, question: string, work: () => Promise<Answer>): Promise<Answer> {
    const key = `${hash} ${question}`;
    const known = this.#table.get(hash, question) ?? this.#running.get(key);
    if (known) return known as Answer;
    const running = this.#limit(work);
    this.#running.set(key, running);
    const answer = await running.finally(() => this.#running.delete(key));
    this.#context.db.write([], () => this.#table.put(hash, question, answer));
    return answer;
  }
}
