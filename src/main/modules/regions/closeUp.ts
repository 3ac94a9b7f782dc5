// The model's close look at a selection, which its search, its outlines and each round of feedback share.
import { area } from '../../../shared/regions.ts';
import type { Picture } from '../../indexing/pictures.ts';
import type { EngineContext } from '../context.ts';
import type { Pattern } from './algorithm/pattern.ts';

/** The close-up of a larger selection is about the whole photo again. */
const MAX_AREA = 0.4;

const makeLatest = (): { key?: string; token?: Float32Array } => ({});

/** Gives nothing for several quadrants, or for most of a photo. */
export async function closeUpToken(context: EngineContext, picture: Picture, { parts, bounds }: Pattern) {
  if (parts.length > 1 || area(bounds) > MAX_AREA) return undefined;
  const latest = context.shared(makeLatest);
  const key = `${picture.key} ${bounds}`;
  if (latest.key === key) return latest.token;
  const input = { thumbnail: picture.thumbnail, rect: bounds, modelsFolder: context.libraryPaths.models };
  const token = await context.workers.run('lookAtSelection', input);
  Object.assign(latest, { key, token });
  return token;
}
