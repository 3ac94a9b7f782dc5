import { toErrorData } from '../../../shared/errors.ts';
import { refreshSomeTexts } from '../../library/textIndex.ts';
import type { EngineContext } from '../context.ts';

/** The window's first photos come first, and so does its answer to an edit. */
const CHECK_EVERY_MS = 1000;
/** Calls and other processes get their turn between steps. */
const PAUSE_MS = 20;

/**
 * An upgrade, or an edit of all photos, leaves each to be indexed and named. Behind a window that is done before a search
 * needs it.
 */
export function textUpkeep({ db, mode, emit, onClose }: EngineContext): void {
  if (mode !== 'watch') return;
  let timer = setTimeout(step, CHECK_EVERY_MS);
  onClose(() => clearTimeout(timer));

  function step(): void {
    try {
      timer = setTimeout(step, refreshSomeTexts(db) ? PAUSE_MS : CHECK_EVERY_MS);
    } catch (error) {
      emit({ type: 'notice', message: `The search box could not be prepared. ${toErrorData(error).message}` });
    }
  }
}
