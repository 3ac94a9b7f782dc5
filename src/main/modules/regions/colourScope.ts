// A plain colour has no texture, edge or subject, and by those it is nearest to other blank pictures, grey ones too.
import type { Region, Source } from '../../../shared/contract/query.ts';
import { boundsOf, WHOLE } from '../../../shared/regions.ts';
import type { Scope } from '../../compute/scope.ts';
import type { EngineContext } from '../context.ts';
import { isBlackAndWhite, isPlainColour } from './algorithm/mosaic/colours.ts';
import { describeMosaic, SIDE } from './algorithm/mosaic/mosaic.ts';
import type { MosaicStore } from './algorithm/mosaic/store.ts';
import { partsOf, weightMap } from './algorithm/pattern.ts';
import { MOSAIC } from './describers.ts';

type Example = { source: Source; region?: Region; face?: true } | { phrase: string };

/** A scope outlasts its photos' mosaics, as when one is edited. Each store counts its own revisions. */
const narrowed = new WeakMap<MosaicStore, WeakMap<Scope, { revision: number; scope: Scope }>>();

/** The scope without its black-and-white photos. Call it within a search. */
export async function inColour(context: EngineContext, scope: Scope): Promise<Scope> {
  const store = await (await import('./stores.ts')).mosaicsOf(context);
  const { rows, revision } = store;
  const known = narrowed.get(store)?.get(scope);
  if (known?.revision === revision) return known.scope;
  const grey = rows.within(scope).filter((id) => isBlackAndWhite(rows.kernel.memory, rows.addressOf(id)));
  const result = { allowed: scope.allowed.slice(), count: scope.count - grey.length };
  for (const id of grey) result.allowed[id] = 0;
  narrowed.set(store, (narrowed.get(store) ?? new WeakMap()).set(scope, { revision, scope: result }));
  return result;
}

async function isPlain(context: EngineContext, example: Example): Promise<boolean> {
  if ('phrase' in example || example.face) return false;
  const picture = context.pictures.resolve(example.source);
  const parts = partsOf(example.region ?? { rect: WHOLE });
  const mosaic = context.descriptors.stored(picture, MOSAIC);
  if (!mosaic || !isPlainColour(mosaic, weightMap(parts, WHOLE, SIDE))) return false;
  if (!example.region) return true;
  // Whatever a small region shows, the few cells that it covers are alike. So it gets a mosaic of its own.
  const rect = boundsOf(parts.map((part) => part.rect));
  const region = await context.workers.run('readRegion', { thumbnail: picture.thumbnail, rect });
  return isPlainColour(describeMosaic(region), weightMap(parts, rect, SIDE));
}

/** The scope of a search by look: if all its examples are plain colours, no black-and-white photo is like them. */
export async function scopeForLook(context: EngineContext, examples: readonly Example[], scope: Scope): Promise<Scope> {
  for (const example of examples) if (!(await isPlain(context, example))) return scope;
  return examples.length > 0 ? inColour(context, scope) : scope;
}
