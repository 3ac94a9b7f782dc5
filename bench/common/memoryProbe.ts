// Runs the engine as the app does, loads every default index, and prints the process's memory in megabytes.
import { superviseEngine } from '../../src/main/hosts/common/supervisor.ts';

const [libraryFolder, duplicates] = process.argv.slice(2);
const { call, close } = superviseEngine({ libraryFolder });
const source = { photoId: 1 };
const like = [{ source }, { source: { photoId: 2 } }];

await call('photos.layout', {});
for (const features of ['paper', undefined] as const) await call('search.examples', { query: { like, features } });
await call('search.layout', { query: { source } });
await call('search.pattern', { query: { source, region: { quadrants: { '00': 1 } }, anywhere: true } });
await call('search.subimage', { query: { source } });
await call('places.clusters', { area: { south: -90, west: -180, north: 90, east: 180 }, zoom: 2 });
if (duplicates === 'true') await call('duplicates.find', {});

console.log(process.memoryUsage.rss() / 1e6);
await close();
