import type { Db } from '../../library/db.ts';
import { DescriptorTable } from '../../library/descriptors.ts';

/** The stored results of costly comparisons: under each key, a JSON object of answers by question. */
export class AnswerTable<Answer> {
  readonly #table: DescriptorTable;

  constructor(db: Db, kind: string, version: number) {
    this.#table = new DescriptorTable(db, kind, version);
  }

  get(key: string, question: string): Answer | undefined {
    return this.#answersOf(key)[question];
  }

  /** Call it within a write. */
  put(key: string, question: string, answer: Answer): void {
    this.#table.put(key, Buffer.from(JSON.stringify({ ...this.#answersOf(key), [question]: answer })));
  }

  #answersOf(key: string): Record<string, Answer> {
    const json = this.#table.get(key);
    return json ? JSON.parse(new TextDecoder().decode(json)) : {};
  }
}
