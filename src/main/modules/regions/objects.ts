// What needs the model to look at a photo again: the objects to point at, and close outlines of matches.
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { Rect, Source } from '../../../shared/contract/query.ts';
import type { ObjectMap } from '../../../shared/contract/regions.ts';
import { isInstalled, notInstalled } from '../../models/catalogue.ts';
import type { EngineContext } from '../context.ts';
import { patternOf } from './algorithm/pattern.ts';
import { thumbnailOf } from './confirm.ts';
import { judgementsOf } from './feedback.ts';
import { matchMeaning } from './meaning.ts';

export function objectsIn(context: EngineContext, source: Source): Promise<ObjectMap> {
  const modelsFolder = context.libraryPaths.models;
  if (!isInstalled(modelsFolder, 'subject')) throw notInstalled('subject');
  return context.workers.run('findObjects', { thumbnail: context.pictures.resolve(source).thumbnail, modelsFolder });
}

export async function outlineClosely(
  context: EngineContext,
  { query, matches }: CheckedInput<'regions.outline'>,
): Promise<Rect[]> {
  const picture = context.pictures.resolve(query.source);
  const pattern = patternOf(picture, query.region);
  const meaning = await matchMeaning(context, {
    ...query,
    ...judgementsOf(context, query),
    picture,
    pattern,
    closely: true,
  });
  if (!meaning) return matches.map(({ rect }) => rect);
  const look = { target: [...meaning.target], modelsFolder: context.libraryPaths.models };
  return Promise.all(
    matches.map(({ photoId, rect }) =>
      context.workers.run('outlineClosely', { ...look, rect, thumbnail: thumbnailOf(context, photoId) }),
    ),
  );
}
