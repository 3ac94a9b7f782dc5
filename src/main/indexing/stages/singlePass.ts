import type { StoredFile } from '../../library/files.ts';
import { driveOf } from '../scanning/drives.ts';
import { isFatal } from './stage.ts';

export interface SinglePassSetup {
  mode: 'watch' | 'once';
  /** The names of the models' describers that may run now. */
  describers(): string[];
}

/**
 * Has the models describe a new photo in the job that reads it, so that its file is read and decoded once. Behind a
 * window thumbnails come first instead, except from a network drive, which takes longer to read than the models to run.
 */
export class SinglePass {
  readonly #setup: SinglePassSetup;
  readonly #isRemote = new Map<string, Promise<boolean>>();
  #hasFailed = false;

  constructor(setup: SinglePassSetup) {
    this.#setup = setup;
  }

  reset(): void {
    this.#hasFailed = false;
  }

  /** A model's fault must not be blamed on the file. The model's own stage meets it again, and reports it. */
  async read<Result>(file: StoredFile, read: (later?: string[]) => Promise<Result>): Promise<Result> {
    const later = this.#hasFailed || file.photoId !== null ? [] : this.#setup.describers();
    if (later.length === 0 || (this.#setup.mode === 'watch' && !(await this.#isOnNetwork(file)))) return read();
    try {
      return await read(later);
    } catch (error) {
      if (isFatal(error)) throw error;
      const result = await read();
      this.#hasFailed = true;
      return result;
    }
  }

  #isOnNetwork({ root }: StoredFile): Promise<boolean> {
    const isRemote = this.#isRemote.get(root) ?? driveOf(root).then(({ remote }) => remote);
    this.#isRemote.set(root, isRemote);
    return isRemote;
  }
}
