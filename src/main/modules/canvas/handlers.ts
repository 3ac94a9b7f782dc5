import type { canvasCalls } from '../../../shared/contract/canvas.ts';
import type { Results } from '../../../shared/contract/query.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { toPaintedPart } from '../../../shared/paint.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { searchByColours } from './colours.ts';
import { searchByCanvas } from './compose.ts';

export function canvasHandlers(context: EngineContext): HandlersOf<typeof canvasCalls> {
  async function timed(search: () => Promise<Omit<Results, 'ms'>>): Promise<Results> {
    const start = performance.now();
    return { ...(await storesOf(context).search(search)), ms: performance.now() - start };
  }

  return {
    'search.colour': ({ query, filter, top }) =>
      timed(() => searchByColours(context, query.colours, context.scopeOf(filter), top)),
    'search.canvas': ({ query, filter, top }) =>
      timed(() => searchByCanvas(context, query, context.scopeOf(filter), top)),

    async 'canvas.readSketch'({ path }) {
      const rgba = await context.workers.run('readSketch', { path }).catch((error) => {
        throw new TesseraError(
          error instanceof TesseraError ? error.code : 'unreadable',
          `${path}: ${reasonFor(error)}`,
        );
      });
      const part = toPaintedPart(new Uint8ClampedArray(rgba));
      if (!part) throw new TesseraError('invalid-input', `${path} is empty. Paint some colours on it, then try again.`);
      return part;
    },
  };
}
