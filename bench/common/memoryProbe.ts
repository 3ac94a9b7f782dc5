// Runs the engine as the app does, uses every store, and prints the process's megabytes after each step as JSON.
import { superviseEngine } from '../../src/main/hosts/common/supervisor.ts';
import type { Results } from '../../src/shared/contract/query.ts';
import type { PresetName } from '../../src/shared/contract/regions.ts';
import { faceExample } from '../../src/shared/faces.ts';

const [libraryFolder, ...presets] = process.argv.slice(2);
const { call, close } = superviseEngine({ libraryFolder });
const source = { photoId: 1 };
const like = [{ source }, { source: { photoId: 2 } }];
const WORLD = { south: -90, west: -180, north: 90, east: 180 };

/** A search that finds nothing may have loaded nothing. */
function expectMatches({ matches }: Pick<Results, 'matches'>): void {
  if (matches.length === 0) throw new Error('A search found nothing.');
}

const everyday = {
  async Examples() {
    for (const metric of ['auto', 'imagegrouper'] as const)
      expectMatches(await call('search.examples', { query: { like, metric, features: 'paper' } }));
    expectMatches(await call('search.examples', { query: { like, features: 'learned' } }));
  },
  async Regions() {
    const region = { quadrants: { '00': 1 } };
    expectMatches(await call('search.layout', { query: { source } }));
    expectMatches(await call('search.pattern', { query: { source, region, anywhere: true, features: 'learned' } }));
    expectMatches(await call('search.subimage', { query: { source } }));
    expectMatches(await call('search.colour', { query: { colours: [{ colour: '#3366cc' }] } }));
  },
  async Words() {
    expectMatches(await call('search.examples', { query: { like: [{ phrase: 'a red bus' }] } }));
  },
  async Faces() {
    const [{ id, cover }] = await call('people.list', { minPhotos: 2 });
    await call('people.questions', { id });
    expectMatches(await call('search.examples', { query: { like: [faceExample(cover)] } }));
  },
  async Places() {
    await call('places.list', {});
    await call('places.clusters', { area: WORLD, zoom: 2 });
    await call('places.search', { text: 'san' });
  },
  Duplicates: () => call('duplicates.find', {}),
};

const megabytes: Record<string, number> = {};
async function measureAfter(name: string, steps: (() => Promise<unknown>)[]): Promise<void> {
  for (const step of steps) {
    await step();
    megabytes[name] = Math.max(megabytes[name] ?? 0, process.memoryUsage.rss() / 1e6);
  }
}

await measureAfter('The timeline', [() => call('photos.layout', {})]);
for (const [name, step] of Object.entries(everyday)) await measureAfter(name, [step]);
const searchWith = (preset: PresetName) => () =>
  call('search.layout', { query: { source, preset } }).then(expectMatches);
await measureAfter('Presets', (presets as PresetName[]).map(searchWith));
await measureAfter('All but the presets again', Object.values(everyday));
megabytes['At any moment'] = (process.resourceUsage().maxRSS * 1024) / 1e6;

console.log(JSON.stringify(megabytes));
await close();
