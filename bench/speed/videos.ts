import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import type { Browser } from 'playwright-core';
import { typeOfName } from '../../src/main/media/fileNames.ts';
import { readPhoto } from '../../src/main/media/photo.ts';
import { isVideoType } from '../../src/shared/fileTypes.ts';
import { launchChromium } from '../../test/support/chromium.ts';
import { startServer } from '../../test/support/server.ts';
import { writeVideo } from '../../test/support/videos.ts';
import { type Bench, cacheFolder } from '../common/bench.ts';
import { medianMilliseconds, printTable } from '../common/figures.ts';
import { photoFilesIn } from '../common/photoFiles.ts';

export const about = 'Posters and metadata against ffmpeg and ffprobe, and the wait for a converted video';
export const onlyByName = true;

const execute = promisify(execFile);
const ROUNDS = [1, 2, 3];

async function withPrograms(path: string, scratch: string): Promise<void> {
  await execute('ffprobe', ['-v', 'error', '-show_format', '-show_streams', '-of', 'json', path]);
  const shrink = "scale='min(512,iw)':'min(512,ih)':force_original_aspect_ratio=decrease";
  await execute('ffmpeg', ['-v', 'error', '-y', '-i', path, '-frames:v', '1', '-vf', shrink, join(scratch, 'a.jpg')]);
}

async function timePosters(paths: string[], scratch: string): Promise<void> {
  const rows: { name: string; ours: number; theirs: number }[] = [];
  for (const path of paths) {
    const ours = await medianMilliseconds(ROUNDS, () => readPhoto(path, scratch));
    rows.push({
      name: basename(path),
      ours,
      theirs: await medianMilliseconds(ROUNDS, () => withPrograms(path, scratch)),
    });
  }
  const total = (side: 'ours' | 'theirs') => rows.reduce((sum, row) => sum + row[side], 0);
  printTable(
    'A poster and the metadata; Tessera also hashes the file',
    [...rows, { name: 'All', ours: total('ours'), theirs: total('theirs') }].map(({ name, ours, theirs }) => ({
      Video: name,
      'Tessera, ms': ours,
      'ffprobe and ffmpeg, ms': theirs,
      Ratio: theirs / ours,
    })),
  );
}

/** What a phone records. The scene changes with every second. */
async function phoneVideo(width: number, height: number): Promise<string> {
  const path = join(cacheFolder('videos'), `generated-hevc-hdr-${height}p.mov`);
  if (existsSync(path)) return path;
  return writeVideo(path, {
    codec: 'libx265',
    hdr: 'arib-std-b67',
    sound: 'aac',
    seconds: 2,
    width,
    height,
    scene: Math.floor,
  });
}

/** From Enter on its tile to the first painted frame, in an app that has shown the grid for `lookMs`. */
async function firstFrame(chromium: Browser, path: string, scratch: string, lookMs: number) {
  const folder = join(scratch, 'one');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  copyFileSync(path, join(folder, basename(path)));
  const server = await startServer({ folders: [folder] });
  const page = await chromium.newPage();
  try {
    await server.indexed();
    await page.goto(server.url);
    await page.getByRole('option').waitFor();
    await page.getByRole('listbox', { name: 'Photos' }).press('Home');
    const timing = await page.evaluateHandle(() => ({
      result: new Promise<{ ms: number; isConverted: boolean }>((resolve) => {
        let pressedAt = 0;
        addEventListener('keydown', (event) => (pressedAt = event.timeStamp), { capture: true });
        const onStart = ({ target }: Event) => {
          const video = target as HTMLVideoElement;
          video.requestVideoFrameCallback((now) =>
            resolve({ ms: now - pressedAt, isConverted: video.src.startsWith('blob:') }),
          );
        };
        addEventListener('loadstart', onStart, { capture: true });
      }),
    }));
    await page.waitForTimeout(lookMs);
    await page.keyboard.press('Enter');
    return await timing.evaluate(({ result }) => result);
  } finally {
    await page.close();
    await server.close();
  }
}

export async function run({ folder }: Bench): Promise<void> {
  const paths = photoFilesIn(folder).filter((path) => isVideoType(typeOfName(path)));
  const scratch = cacheFolder('videos', process.pid);
  mkdirSync(scratch, { recursive: true });
  await timePosters(paths, scratch);

  const chromium = await launchChromium();
  try {
    const rows = [];
    for (const path of [...paths, await phoneVideo(1920, 1080), await phoneVideo(3840, 2160)]) {
      const { ms, isConverted } = await firstFrame(chromium, path, scratch, 0);
      rows.push({
        Video: basename(path),
        Converted: isConverted ? 'yes' : 'no',
        'At once after launch, ms': ms,
        'After 3 s in view, ms': isConverted ? (await firstFrame(chromium, path, scratch, 3000)).ms : undefined,
      });
    }
    printTable('From the key to the first frame in the viewer', rows);
  } finally {
    await chromium.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
