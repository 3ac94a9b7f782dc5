import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The entries lie beside this module, both in the source and in the flat bundle. */
const entry = (name: string) => fileURLToPath(new URL(name + extname(import.meta.url), import.meta.url));

export const workerScript = entry('worker');
export const watcherScript = entry('watcher');
