// Loads every default index of a library in a process of its own, and prints that process's memory in megabytes.
import { openEngine } from '../../src/main/engine/engine.ts';

const [libraryFolder, duplicates] = process.argv.slice(2);
const { call, close } = openEngine({ libraryFolder, mode: 'once' });
const source = { photoId: 1 };
const like = [{ source }, { source: { photoId: 2 } }];

await call('photos.layout', {});
for (const features of ['paper', undefined] as const) await call('search.examples', { query: { like, features } });
await call('search.layout', { query: { source } });
await call('search.pattern', { query: { source, region: { quadrants: { '00': 1 } }, anywhere: true } });
await call('search.subimage', { query: { source } });
if (duplicates === 'true') await call('duplicates.find', {});

const peak = process.resourceUsage().maxRSS / 1000;
console.log(JSON.stringify({ now: process.memoryUsage.rss() / 1e6, peak }));
await close();
