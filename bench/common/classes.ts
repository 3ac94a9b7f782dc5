// Classes of photos, for benchmarks whose settings were chosen on some of them.
import type { Engine } from '../../src/main/engine/engine.ts';
import type { LabelledPhoto } from './libraries.ts';

/** Every other class, in the order of their names, was used to choose settings. */
export function halvesOf(photos: readonly LabelledPhoto[]): Record<'Tuning' | 'Held out', LabelledPhoto[][]> {
  const classes = [...Map.groupBy(photos, ({ label }) => label).values()];
  classes.sort(([a], [b]) => (a.label < b.label ? -1 : 1));
  return {
    Tuning: classes.filter((_, index) => index % 2 === 0),
    'Held out': classes.filter((_, index) => index % 2 === 1),
  };
}

/** A filter that stands for a library without some photos. Its album is deleted on disposal. */
export async function withoutPhotos(engine: Engine, all: readonly LabelledPhoto[], left: readonly LabelledPhoto[]) {
  const ids = [...new Set(all).difference(new Set(left))].map(({ id }) => id);
  const { id } = await engine.call('albums.create', { name: `Without ${left[0].id} at ${Date.now()}`, ids });
  return {
    filter: { albumId: id },
    [Symbol.asyncDispose]: async () => void (await engine.call('albums.delete', { id })),
  };
}
