import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveJobs } from '../../src/main/workers/serveJobs.ts';
import { TesseraError } from '../../src/shared/errors.ts';

serveJobs({
  echo(input, report) {
    report(input);
    return input;
  },
  readMissingFile: () => readFile(join(import.meta.dirname, 'missing')),
  refuse() {
    throw new TesseraError('too-large', 'Too large.');
  },
  pid: () => process.pid,
  giveBigInt: () => 1n,
  hang: () => new Promise(() => {}),
});
