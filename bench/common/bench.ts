import { createHash } from 'node:crypto';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { FeatureSet } from '../../src/shared/contract/query.ts';

/** What a benchmark is given. Each file in `speed/` and `quality/` exports `about` and `run(bench)`. */
export interface Bench {
  /** The photos to work on. A photo's label is the folder that it is in. */
  folder: string;
  seed: number;
  /** Only this feature set, where the benchmark would try several. */
  features?: FeatureSet;
  /** The sizes of the large libraries to time. */
  sizes: number[];
  /** How many queries to make, where the protocol's own count takes too long. */
  queries?: number;
  /** Holds photos at a camera's full size, where `folder` does not. */
  originals?: string;
}

/** A folder that outlives the run, for libraries and baselines that are slow to make. */
export function cacheFolder(name: string, ...key: unknown[]): string {
  const root = process.env.TESSERA_BENCH_CACHE ?? join(envPaths('tessera', { suffix: '' }).cache, 'bench');
  const suffix =
    key.length > 0 ? `-${createHash('sha256').update(JSON.stringify(key)).digest('hex').slice(0, 10)}` : '';
  return join(root, name + suffix);
}
