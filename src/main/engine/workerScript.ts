import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The workers' entry lies beside this module, both in the source and in the flat bundle. */
export const workerScript = fileURLToPath(new URL(`worker${extname(import.meta.url)}`, import.meta.url));
