// A plain colour has no texture, edge or subject, and by those it is nearest to other blank pictures, grey ones too.
import type { Region, Source } from '../../../shared/contract/query.ts';
import { WHOLE } from '../../../shared/regions.ts';
import type { Scope } from '../../compute/scope.ts';
import type { EngineContext } from '../context.ts';
import { isBlackAndWhite, isPlainColour } from './algorithm/mosaic/colours.ts';
import { SIDE } from './algorithm/mosaic/mosaic.ts';
import { partsOf, weightMap } from './algorithm/pattern.ts';
import { MOSAIC } from './describers.ts';

const narrowed = new WeakMap<Scope, Scope>();

/** The scope without its black-and-white photos. Call it within a search. */
export async function inColour(context: EngineContext, scope: Scope): Promise<Scope> {
  const known = narrowed.get(scope);
  if (known) return known;
  const { rows } = await (await import('./stores.ts')).mosaicsOf(context);
  const grey = rows.within(scope).filter((id) => isBlackAndWhite(rows.kernel.memory, rows.addressOf(id)));
  const result = { allowed: scope.allowed.slice(), count: scope.count - grey.length };
  for (const id of grey) result.allowed[id] = 0;
  narrowed.set(scope, result);
  return result;
}

/** The scope of a search by look: if all its examples are plain colours, no black-and-white photo is like them. */
export async function scopeForLook(
  context: EngineContext,
  examples: readonly ({ source: Source; region?: Region } | { phrase: string })[],
  scope: Scope,
): Promise<Scope> {
  const areAllPlain = examples.every((example) => {
    if ('phrase' in example) return false;
    const mosaic = context.descriptors.stored(context.pictures.resolve(example.source), MOSAIC);
    return mosaic && isPlainColour(mosaic, weightMap(partsOf(example.region ?? { rect: WHOLE }), WHOLE, SIDE));
  });
  return examples.length > 0 && areAllPlain ? inColour(context, scope) : scope;
}
