import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

function isAbandoned(path) {
  try {
    const holder = Number(readFileSync(path, 'utf8'));
    // The file is empty for a moment while it is made, or for good after a full disk.
    if (!holder) return Date.now() - statSync(path).mtimeMs > 5000;
    process.kill(holder, 0);
    // A restarted container hands out the same numbers again.
    return holder === process.pid;
  } catch (error) {
    return error.code === 'ESRCH';
  }
}

/** Makes launches that start together take turns at set-up. It runs before any package is installed. */
export function withLock(path, work) {
  mkdirSync(dirname(path), { recursive: true });
  for (;;) {
    try {
      writeFileSync(path, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
      if (isAbandoned(path)) rmSync(path, { force: true });
      else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    }
  }
  try {
    work();
  } finally {
    rmSync(path, { force: true });
  }
}
