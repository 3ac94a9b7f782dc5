import { type PlantedFace, plantFaces } from '../../support/faces.ts';
import type { TestLibrary } from '../../support/library.ts';

export const [ANN, BOB, CHILD] = [1, 2, 3];

/** Ways to fill a library with faces and to look at it, by the photos' names without `.jpg`. */
export function withPeople(library: TestLibrary) {
  let seed = 0;
  const facesIn = async (name: string) => library.call('faces.inPhoto', { photoId: await library.id(`${name}.jpg`) });
  async function plant(photos: Record<string, (number | PlantedFace)[]>) {
    await library.index('classic');
    const entries = Object.entries(photos).map(([name, faces]) => [
      `${name}.jpg`,
      faces.map((face) => (typeof face === 'number' ? { who: face } : face)),
    ]);
    plantFaces(library.libraryFolder, Object.fromEntries(entries));
    await library.index('classic');
  }
  return Object.assign(library, {
    plant,
    async add(photos: Parameters<typeof plant>[0]) {
      for (const name of Object.keys(photos)) await library.write(`${name}.jpg`, { seed: ++seed });
      await plant(photos);
    },
    facesIn,
    face: async (name: string, index = 0) => (await facesIn(name))[index],
    personIn: async (name: string, index = 0) => (await facesIn(name))[index].personId as number,
    /** Each person as `Ann: a b`, sorted. */
    async people(hidden = false) {
      const people = await library.call('people.list', { hidden });
      const lines = people.map(async ({ id, name }) => {
        const faces = await library.call('people.faces', { ids: [id] });
        const photos = await library.call('photos.get', { ids: faces.map(({ photoId }) => photoId) });
        const names = photos.map((photo) => photo.name.replace('.jpg', '')).sort();
        return `${name ?? '?'}: ${names.join(' ')}`;
      });
      return (await Promise.all(lines)).sort();
    },
    async tagged(path: string) {
      const photos = Object.entries(await library.list()).filter(([, { tags }]) =>
        tags.some((tag) => tag.path === path),
      );
      return photos
        .map(([name]) => name.replace('.jpg', ''))
        .sort()
        .join(' ');
    },
  });
}
