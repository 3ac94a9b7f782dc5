// Prints the seconds that sharp takes only to decode a folder to 512 px. It is a process of its own because
// Node's thread pool, where sharp works, takes its size at start-up.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { millisecondsOf } from './figures.ts';

sharp.concurrency(1);
sharp.cache(false);

const folder = process.argv[2];
const names = readdirSync(folder).values();

async function decodeSome(): Promise<void> {
  for (const name of names)
    await sharp(join(folder, name), { failOn: 'none' }).resize(512, 512, { fit: 'inside' }).raw().toBuffer();
}

const lanes = Number(process.env.UV_THREADPOOL_SIZE);
console.log((await millisecondsOf(() => Promise.all(Array.from({ length: lanes }, decodeSome)))) / 1000);
