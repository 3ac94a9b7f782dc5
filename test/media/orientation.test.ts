import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pictureKeyOf, thumbnailPath } from '../../src/main/media/fileNames.ts';
import { readPhoto } from '../../src/main/media/photo.ts';
import { expectQuarters, pixelsOf, setUpFiles, storedCard } from './card.ts';
import { convert, withChunk } from './containers.ts';
import { rawFile } from './rawFiles.ts';

const { folder, save, tag, read, render } = setUpFiles();
const ALL = [1, 2, 3, 4, 5, 6, 7, 8];

/** Each writes the card stored for one orientation, in a file that states another or the same. */
type Writer = (stored: number, stated: number) => Promise<Buffer>;

const bySharp =
  (type): Writer =>
  (stored, orientation) =>
    storedCard(stored).withMetadata({ orientation }).toFormat(type, { quality: 95, effort: 1 }).toBuffer();

const exifWith = (orientation: number) =>
  Buffer.from(`49492a0008000000 0100 1201 0300 01000000 0${orientation}000000 00000000`.replaceAll(' ', ''), 'hex');

const WRITERS: Record<string, Writer> = {
  ...Object.fromEntries(['jpeg', 'png', 'webp', 'tiff', 'avif'].map((type) => [type, bySharp(type)])),
  'png with late EXIF': async (stored, stated) =>
    withChunk(await storedCard(stored).png().toBuffer(), 'eXIf', exifWith(stated)),
  jxl: (stored, orientation) =>
    convert(storedCard(stored), 'JXL', (picture) => Object.assign(picture, { orientation })),
  psd: async (stored, stated) =>
    readFileSync(await tag(save('a.psd', await convert(storedCard(stored), 'PSD')), `-EXIF:Orientation#=${stated}`)),
  'raw with a preview': (stored, stated) => rawFile({ orientation: stored, stated, previews: [450] }),
  'raw without one': (stored, stated) => rawFile({ orientation: stored, stated }),
};

describe.each(Object.entries(WRITERS))('%s', (name, write) => {
  // LibRaw chooses its own brightness.
  const tolerance = name === 'raw without one' ? 70 : 8;

  const fileName = name.startsWith('raw') ? 'a.dng' : 'a.jpg';

  function expectUpright({ width, height, pixels }) {
    expect(width / height).toBe(1.5);
    expectQuarters(pixels, undefined, tolerance);
  }

  test.each(ALL)('is shown with its own orientation %i, or with one in its place', async (own) => {
    const photo = await read(save(fileName, await write(own, own)));
    expectUpright(photo);
    expect(photo.metadata.orientation).toBe(own);
    const wanted = (own % 8) + 1;
    expectUpright(await readPhoto(save(fileName, await write(wanted, own)), folder, { orientation: wanted }));
  });
});

test('any orientation can replace any other, in the thumbnail, the viewer and an export', async () => {
  for (const own of ALL) {
    for (const orientation of ALL) {
      const path = save('a.jpg', await bySharp('jpeg')(orientation, own));
      const { hash, metadata } = await readPhoto(path, folder, { orientation });
      expect(metadata.orientation).toBe(own);
      expectQuarters(await pixelsOf(thumbnailPath(folder, pictureKeyOf(hash, orientation))));
      for (const forExport of [false, true]) {
        expectQuarters(await pixelsOf((await render(path, { orientation, forExport })).path));
      }
    }
  }
});

test("a HEIC is not turned again by a sidecar that repeats its container's turn", async () => {
  const path = join(import.meta.dirname, 'heic', 'phone.heic');
  const { orientation } = (await read(path)).metadata;
  expect(orientation).toBe(6);
  expectQuarters((await readPhoto(path, folder, { orientation })).pixels);
  expect(await readPhoto(path, folder, { orientation: 1 })).toMatchObject({ width: 768, height: 1024 });
});
