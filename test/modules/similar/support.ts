import type { Input } from '../../../src/shared/contract/index.ts';
import type { TestLibrary } from '../../support/library.ts';

const HUES = { blue: 220, green: 120, orange: 30 };

export async function writeHues(library: TestLibrary, each: number) {
  for (const [folder, hue] of Object.entries(HUES)) {
    for (let index = 0; index < each; index++)
      await library.write(`${folder}/${index}.jpg`, { seed: index + 220 - hue, hue });
  }
}

type Query = Input<'search.examples'>['query'];
type Example = NonNullable<Query['like']>[number];
type Tray = 'like' | 'unlike' | 'neutral';
type NamedQuery = Omit<Query, Tray> & Partial<Record<Tray, (string | Example)[]>>;

/** `search.examples`, where a photo is named like `blue/0`. */
export function searchIn(library: TestLibrary) {
  const examples = (group: (string | Example)[] = []) =>
    Promise.all(
      group.map(async (each) =>
        typeof each === 'string' ? { source: { photoId: await library.id(`${each}.jpg`) } } : each,
      ),
    );
  return async ({ like, unlike, neutral, ...settings }: NamedQuery, options = {}) => {
    const query = {
      like: await examples(like),
      unlike: await examples(unlike),
      neutral: await examples(neutral),
      ...settings,
    };
    const answer = await library.call('search.examples', { query, ...options });
    const details = await library.call('photos.details', { ids: answer.matches.map(({ id }) => id) });
    const names = details.map(({ folder, name }) => `${folder.subpath}/${name.replace('.jpg', '')}`);
    return { ...answer, names, folders: details.map(({ folder }) => folder.subpath) };
  };
}
