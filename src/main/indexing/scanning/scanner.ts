import pMap from 'p-map';
import { LARGE_FILE_BYTES } from '../../../shared/limits.ts';
import {
  areAllInPlace,
  readAgain,
  readOutdatedAgain,
  retryFilesWithProblem,
  type StoredFile,
  saveHash,
  unsureFiles,
} from '../../library/files.ts';
import { listRoots } from '../../library/folders.ts';
import type { FileOperation } from '../../library/journal.ts';
import { afterMoves, FilesMoved } from '../../library/moves.ts';
import { acknowledgeScan, lastScanAsked } from '../../library/scanRequests.ts';
import { pathOf } from '../../library/subpaths.ts';
import { NO_FFMPEG } from '../../media/ffmpeg.ts';
import { METADATA_VERSION } from '../../media/fileNames.ts';
import { match } from '../identity/match.ts';
import { type StageSetup, unlessFatal } from '../stages/stage.ts';
import { Scan } from './scan.ts';

export interface ScannerSetup extends StageSetup {
  fileOperations: readonly FileOperation[];
  onProgress(): void;
  onFailure(error: unknown): void;
}

/** For each watched folder's path, the subpaths to look at, or `all`. */
type Requests = Map<string, Set<string> | 'all'>;

/** Takes requests to look at the disk, and serves all that have gathered as one scan followed by one match. */
export class Scanner {
  readonly #setup: ScannerSetup;
  readonly #abort = new AbortController();
  #requests: Requests = new Map();
  #everything = false;
  #working: Promise<void> | undefined;
  #lastFoundAt = 0;

  constructor(setup: ScannerSetup) {
    this.#setup = setup;
  }

  get busy(): boolean {
    return this.#working !== undefined;
  }

  /** Also checks that every photo still has its thumbnail. */
  scanEverything(): void {
    this.#everything = true;
    this.#start();
  }

  scan(root: string, subpaths: string[] | 'all'): void {
    const earlier = this.#requests.get(root) ?? [];
    this.#requests.set(root, subpaths === 'all' || earlier === 'all' ? 'all' : new Set([...earlier, ...subpaths]));
    this.#start();
  }

  async stop(): Promise<void> {
    this.#abort.abort();
    await this.#working;
  }

  #start(): void {
    if (this.#abort.signal.aborted) return;
    this.#working ??= this.#serve()
      .catch((error) => this.#abort.signal.aborted || this.#setup.onFailure(error))
      .then(() => {
        this.#working = undefined;
        if (this.#everything || this.#requests.size > 0) this.#start();
        else if (!this.#abort.signal.aborted) this.#setup.onProgress();
      });
  }

  async #serve(): Promise<void> {
    // Lets requests for several folders gather, such as the two ends of a move.
    await new Promise(setImmediate);
    const assertNoMoves = await afterMoves(this.#setup, this.#setup.fileOperations, this.#abort.signal);
    const [requests, everything] = [this.#requests, this.#everything];
    this.#requests = new Map();
    this.#everything = false;
    try {
      await this.#scanAndMatch(requests, everything, assertNoMoves);
    } catch (error) {
      if (!(error instanceof FilesMoved)) throw error;
      // Whole, since directories that were new to the broken-off scan are known by now.
      for (const root of requests.keys()) this.#requests.set(root, 'all');
      this.#everything ||= everything;
    }
  }

  async #scanAndMatch(requests: Requests, everything: boolean, assertNoMoves: () => void): Promise<void> {
    const { db, derived, onProgress } = this.#setup;
    const { signal } = this.#abort;
    signal.throwIfAborted();
    const asked = lastScanAsked(db);
    this.#lastFoundAt = Math.max(Date.now(), this.#lastFoundAt + 1);

    const scans: Scan[] = [];
    for (const root of listRoots(db)) {
      const request = everything ? 'all' : requests.get(root.path);
      if (!request) continue;
      const onSwapped = () => (everything ? this.scanEverything() : this.scan(root.path, 'all'));
      const scan = new Scan(
        { ...this.#setup, foundAt: this.#lastFoundAt, onFound: onProgress, onSwapped, assertNoMoves, signal },
        root,
      );
      await scan.look(request === 'all' ? undefined : request);
      scans.push(scan);
    }
    for (const scan of scans) await scan.finish();
    // A large copy is hashed as it is read, so that it holds up no later scan.
    const isLargeCopy = ({ bytes, photoId }: StoredFile) =>
      bytes > LARGE_FILE_BYTES && !photoId && areAllInPlace(db, bytes);
    await this.#hash(
      unsureFiles(db).filter((file) => file.hash === null && !isLargeCopy(file)),
      assertNoMoves,
    );
    signal.throwIfAborted();
    match(this.#setup);
    if (!everything || this.#everything) return;

    const incomplete = await derived.incomplete(signal);
    db.write([], () => {
      const retried = retryFilesWithProblem(db, NO_FFMPEG);
      if (retried + readAgain(db, incomplete) + readOutdatedAgain(db, METADATA_VERSION) > 0) db.bump('files');
    });
    acknowledgeScan(db, asked);
  }

  async #hash(files: StoredFile[], assertNoMoves: () => void): Promise<void> {
    const { db, pool } = this.#setup;
    const hash = async (file: StoredFile) => {
      if (this.#abort.signal.aborted) return;
      // A file that cannot be hashed goes on without, and reading it then says why.
      const result = await pool.run('hashFile', { path: pathOf(file) }).catch(unlessFatal);
      assertNoMoves();
      if (result) saveHash(db, file.id, result.hash);
    };
    await pMap(files, hash, { concurrency: pool.capacity });
  }
}
