import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

let collect: ((options: object) => void) | undefined;

/** Nothing else frees a kernel's memory, and V8 may leave hundreds of megabytes of it for minutes. */
export function collectGarbage(): void {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as (options: object) => void;
  }
  // Only this flavour also hands the heap's free pages back.
  collect({ type: 'major', execution: 'sync', flavor: 'last-resort' });
}
