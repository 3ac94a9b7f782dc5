import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ColorSpace } from '@imagemagick/magick-wasm';
import sharp, { type Sharp } from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { readThumbnail } from '../../src/main/media/thumbnail.ts';
import { launchChromium } from '../support/chromium.ts';
import { COLOURS, card, expectQuarters, pixelsOf, setUpFiles, storedCard } from './card.ts';
import { convert } from './containers.ts';
import { rawFile } from './rawFiles.ts';

const { save, tag, read, render } = setUpFiles();
const browser = await launchChromium();
const page = await browser.newPage();
afterAll(() => browser.close());

/** What Chromium paints for the viewer's picture, on black. */
async function viewed(original: string) {
  const { mimeType, path } = await render(original);
  const url = `data:${mimeType};base64,${readFileSync(path, 'base64')}`;
  return page.evaluate(async (source) => {
    const image = Object.assign(new Image(), { src: source });
    await image.decode();
    const context = new OffscreenCanvas(8, 8).getContext('2d', { alpha: false })!;
    context.drawImage(image, 0, 0, 8, 8);
    const rgb = [...context.getImageData(0, 0, 8, 8).data].filter((_, at) => at % 4 < 3);
    return { size: [image.naturalWidth, image.naturalHeight], width: 8, height: 8, rgb };
  }, url);
}

/** The features, the thumbnail, the viewer and an export all show the card. */
async function expectCard(path: string, { size = [96, 64], colours = COLOURS, tolerance = 5 } = {}) {
  const photo = await read(path);
  expect([photo.width, photo.height, photo.damaged]).toEqual([...size, false]);
  const shown = await viewed(path);
  expect(shown.size).toEqual(size);
  const exported = await pixelsOf((await render(path, { forExport: true, longSide: 48 })).path);
  for (const pixels of [photo.pixels, await readThumbnail(photo.thumbnail), shown, exported]) {
    expectQuarters(pixels, colours, tolerance);
  }
  return photo;
}

const jpeg = (image) => image.jpeg({ quality: 95 }).toBuffer();
const heic = (name: string) => join(import.meta.dirname, 'heic', `${name}.heic`);
const ON_WHITE = [[255, 255, 255], ...COLOURS.slice(1)];
const transparent = () => card(96, 64, [[0, 0, 0, 0], ...COLOURS.slice(1).map((colour) => [...colour, 255])]);

describe('each format is read by its content', () => {
  test.each(['jpeg', 'png', 'webp', 'gif', 'tiff', 'avif'] as const)('%s', async (type) => {
    const path = save('misnamed.Jpeg', await card().toFormat(type, { quality: 95 }).toBuffer());
    expect((await expectCard(path)).type).toBe(type);
  });

  test.each(['jxl', 'bmp', 'psd'])('%s', async (type) => {
    const path = save('misnamed.JPG', await convert(card(), type.toUpperCase()));
    expect((await expectCard(path)).type).toBe(type);
  });

  test('a BigTIFF whose pixels spell the tag of a DNG', async () => {
    const green = sharp({ create: { width: 96, height: 64, channels: 3, background: '#12c612' } });
    const path = save('a.tif', await green.tiff({ bigtiff: true, compression: 'none' }).toBuffer());
    expect((await read(path)).type).toBe('tiff');
  });

  test('a plain TIFF or a JPEG with the name of a RAW', async () => {
    expect((await read(save('a.nef', await card().tiff().toBuffer()))).type).toBe('tiff');
    expect((await read(save('a.cr2', await jpeg(card())))).type).toBe('jpeg');
  });
});

describe('orientation', () => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8])('%i, in a small JPEG and in one that is read at an eighth', async (value) => {
    await expectCard(await tag(save('a.jpg', await jpeg(storedCard(value))), `-Orientation#=${value}`));
    const large = await storedCard(value, 3200, 1504).jpeg({ quality: 95, optimiseCoding: false }).toBuffer();
    expectQuarters((await read(await tag(save('b.jpg', large), `-Orientation#=${value}`))).pixels);
  });

  test.each(['png', 'webp', 'tiff', 'avif'] as const)('in %s', async (type) => {
    const image = storedCard(6).withMetadata({ orientation: 6 }).toFormat(type, { quality: 95 });
    await expectCard(save(`a.${type}`, await image.toBuffer()));
  });
});

describe('colour', () => {
  test.each(['jpeg', 'png', 'webp', 'tiff', 'avif'] as const)('Display P3 in %s', async (type) => {
    await expectCard(save(`a.${type}`, await card().withIccProfile('p3').toFormat(type, { quality: 95 }).toBuffer()));
  });

  test('Display P3 in a JPEG that is read at an eighth', async () => {
    const { pixels } = await read(save('a.jpg', await jpeg(card(4032, 1888).withIccProfile('p3'))));
    expect(pixels.width).toBe(504);
    expectQuarters(pixels);
  });

  test('Adobe RGB as cameras flag it, without a profile', async () => {
    const inAdobeRgb = COLOURS.map((colour) => {
      const [red, green, blue] = colour.map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
      const linear = [0.7152 * red + 0.2848 * green, green, 0.0412 * green + 0.9588 * blue];
      return linear.map((value) => Math.round(255 * value ** (1 / 2.2)));
    });
    const path = save('_DSC0001.jpg', await jpeg(card(96, 64, inAdobeRgb)));
    await expectCard(await tag(path, '-ExifIFD:ColorSpace#=65535', '-InteropIndex#=R03'));
  });

  test('16 bits, with and without a profile', async () => {
    await expectCard(save('a.png', await card().toColourspace('rgb16').png().toBuffer()));
    const wide = await card().toColourspace('rgb16').withIccProfile('p3').tiff({ compression: 'lzw' }).toBuffer();
    await expectCard(save('a.tif', wide));
  });

  test('CMYK', async () => {
    // Muted, so that ink can print them.
    const colours = COLOURS.map((colour) => colour.map((value) => 70 + (value >> 1)));
    const path = save('a.jpg', await jpeg(card(96, 64, colours).toColourspace('cmyk').withIccProfile('cmyk')));
    await expectCard(path, { colours, tolerance: 12 });
  });

  test.each(['b-w', 'grey16'])('%s', async (space) => {
    const colours = [40, 100, 160, 220].map((grey) => [grey, grey, grey]);
    await expectCard(save('a.png', await card(96, 64, colours).toColourspace(space).png().toBuffer()), { colours });
    await expectCard(save('a.jpg', await jpeg(card(96, 64, colours).toColourspace('b-w'))), { colours });
  });

  test('Lab', async () => {
    for (const format of ['TIFF', 'PSD']) {
      const inLab = await convert(card(), format, (picture) =>
        Object.assign(picture, { colorSpace: ColorSpace.Lab, depth: 8 }),
      );
      await expectCard(save('a.tif', inLab), { tolerance: 10 });
    }
  });

  test('transparency is white', async () => {
    for (const type of ['png', 'webp', 'gif', 'avif'] as const) {
      await expectCard(save('a.png', await transparent().toFormat(type, { quality: 95 }).toBuffer()), {
        colours: ON_WHITE,
      });
    }
    await expectCard(save('a.png', await transparent().toColourspace('rgb16').png().toBuffer()), { colours: ON_WHITE });
    await expectCard(save('a.psd', await convert(transparent(), 'PSD')), { colours: ON_WHITE });
    await expectCard(heic('transparent'), { colours: ON_WHITE });
  });
});

describe('HEIC', () => {
  test("a phone's photo is upright and in Display P3, and is indexed from its own thumbnail", async () => {
    const photo = await expectCard(save('IMG_0001.jpg', readFileSync(heic('phone'))), { size: [1024, 768] });
    expect(photo).toMatchObject({ type: 'heic', pixels: { width: 320, height: 240 } });
    expect(photo.metadata).toMatchObject({
      takenAt: '2021-07-04T23:04:00',
      offset: '-07:00',
      camera: 'Apple iPhone 12',
    });
  });

  test('a thumbnail that is too small is passed over', async () => {
    expect((await expectCard(heic('small-thumbnail'), { size: [1024, 768] })).pixels.width).toBe(512);
  });

  test('a cut file is marked damaged', async () => {
    expect((await read(save('a.heic', readFileSync(heic('phone')).subarray(0, -20)))).damaged).toBe(true);
  });

  test('a colour space that is only named', () => expectCard(heic('named-p3')));
});

describe('RAW', () => {
  const size = [900, 600];

  test.each([1, 3, 6, 8])('a preview takes the orientation %i of its file', async (orientation) => {
    const photo = await expectCard(save('a.dng', await rawFile({ orientation, previews: [450, 900] })), { size });
    expect(photo).toMatchObject({ type: 'raw', pixels: { width: 450 }, metadata: { camera: 'NIKON D750' } });
  });

  test.each(['a.NEF', 'a.jpg'])("a maker's own format, named %s", async (name) => {
    const path = save(name, await rawFile({ orientation: 6, previews: [900], isDng: false }));
    expect((await expectCard(path, { size })).type).toBe('raw');
  });

  test.each([[[]], [[150]]])('with previews of %j px, the sensor data is developed', async (previews) => {
    const path = save('a.dng', await rawFile({ orientation: 6, previews }));
    // LibRaw chooses its own brightness.
    await expectCard(path, { size, tolerance: 70 });
    const { rgb } = await pixelsOf((await render(path)).path);
    expect(rgb[0]).not.toBeCloseTo(COLOURS[0][0], -1);
  });

  test.each([
    ['warmer', (image: Sharp) => image.linear([1, 0.8, 0.5], [0, 0, 0])],
    [
      'in black and white',
      (image: Sharp) =>
        image.recomb([
          [0.3, 0.6, 0.1],
          [0.3, 0.6, 0.1],
          [0.3, 0.6, 0.1],
        ]),
    ],
  ])('a development has the colours of a small preview that is %s', async (_, style) => {
    const path = save('a.dng', await rawFile({ orientation: 6, previews: [450], style }));
    const coarse = (image: Sharp) =>
      image.autoOrient().resize(2, 2, { fit: 'fill', kernel: 'nearest' }).raw().toBuffer();
    const inViewer = await coarse(sharp((await render(path)).path));
    const fromCamera = await coarse(style(card(600, 400)));
    expect(Math.max(...inViewer.map((value, at) => Math.abs(value - fromCamera[at])))).toBeLessThan(8);
  });

  test('a cut file shows its preview, marked damaged', async () => {
    const path = save('a.dng', (await rawFile({ previews: [900] })).subarray(0, 500_000));
    const { damaged, pixels } = await read(path);
    expect(damaged).toBe(true);
    expectQuarters(pixels);
  });

  test.each(['-ver.dng', 'a "b" #%d 😀\n.dng', 'Zoe\u0308 $x.dng '])('is read under the name %j', async (name) => {
    expect((await read(save(name, await rawFile({ previews: [900] })))).metadata.camera).toBe('NIKON D750');
  });
});

describe('rendering', () => {
  test('hands over the original when Chromium shows it as it is', async () => {
    const path = await tag(save('a.jpg', await jpeg(storedCard(6).withIccProfile('p3'))), '-Orientation#=6');
    expect(await render(path)).toEqual({ mimeType: 'image/jpeg', path });
  });

  test.each(['jpeg', 'png'] as const)('the viewer shows what is left of a cut %s', async (type) => {
    const whole = await card(960, 640).toFormat(type, { optimiseCoding: false, compressionLevel: 0 }).toBuffer();
    const { rgb } = await viewed(save('a.jpg', whole.subarray(0, Math.floor(0.6 * whole.length))));
    expect(Math.abs(rgb[0] - COLOURS[0][0])).toBeLessThan(5);
  });

  test("an export carries the library's date and texts in place of the file's, but not its place", async () => {
    const path = await tag(
      save('a.jpg', await jpeg(card())),
      '-DateTimeOriginal=2020:02:03 04:05:06',
      '-Description=Old',
    );
    const texts = { title: 'Mill', caption: 'Zoë', creator: 'Å', copyright: '© Å' };
    const kept = { takenAt: '1999-01-02T03:04:05', milliseconds: 7, offset: '+01:00', ...texts };
    const exported = await render(path, { forExport: true, metadata: { ...kept, gps: { lat: 48, lon: 2 } } });
    expect((await read(exported.path)).metadata).toMatchObject({ ...kept, gps: null });
  });

  test('an export keeps a date from the file’s name, but not as a capture time', async () => {
    const metadata = { takenAt: '2024-06-11T10:15:00', dateSource: 'name' } as const;
    const exported = await render(save('a.jpg', await jpeg(card())), { forExport: true, metadata });
    expect((await read(exported.path)).metadata).toMatchObject({ takenAt: metadata.takenAt, dateSource: 'modified' });
  });

  test('an export is never enlarged, and keeps its date but not its place', async () => {
    const path = save('a.jpg', await jpeg(card()));
    await tag(
      path,
      '-DateTimeOriginal=2020:02:03 04:05:06',
      '-GPSLatitude*=48',
      '-GPSLongitude*=2',
      '-Description=Zoë (1)',
    );
    expect((await read(path)).metadata.gps).toEqual({ lat: 48, lon: 2 });
    const exported = await read((await render(path, { forExport: true, longSide: 500 })).path);
    expect(exported).toMatchObject({
      width: 96,
      metadata: { takenAt: '2020-02-03T04:05:06', gps: null, caption: 'Zoë (1)' },
    });
    expect(await sharp((await render(path, { forExport: true, longSide: 30 })).path).metadata()).toMatchObject({
      width: 30,
      height: 20,
    });
  });
});
