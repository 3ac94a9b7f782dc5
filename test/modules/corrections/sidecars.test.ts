import { readFileSync, renameSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { setUpFiles } from '../../media/card.ts';
import { rawFile } from '../../media/rawFiles.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';
import { detailsOf, packet, title } from './support.ts';

const { exiftool } = setUpFiles();
const readBack = (path: string) => exiftool.readRaw(path, { readArgs: ['-n', '-validate', '-XMP:all'] });

async function onePhoto(sidecarText?: string) {
  const library = temporaryLibrary();
  await library.write('a.jpg', { takenAt: '2001-01-01T10:00:00' });
  const sidecar = library.at('a.jpg.xmp');
  if (sidecarText) writeFile(sidecar, sidecarText);
  await library.index();
  const ids = [await library.id('a.jpg')];
  return {
    ...{ library, ids, sidecar },
    correct: (changes) => library.call('photos.correct', { ids, ...changes }),
    photo: (name = 'a.jpg') => detailsOf(library, name),
    async write() {
      const outcome = await library.call('sidecars.write', {});
      await library.index();
      return outcome;
    },
  };
}

test('ExifTool and a new library read every correction, and a restore takes them out again', async () => {
  const { library, correct, photo, write, sidecar } = await onePhoto();
  const [backup] = await library.call('backups.make', {});
  const texts = { title: '<b> & "猫"', caption: 'Two\nlines', creator: 'A; B', copyright: '© A and B', label: 'Red' };
  await correct({ ...texts, rotate: 90, date: '1985-06', gps: { lat: -33.8568, lon: -70.000001 } });
  await write();
  expect(await readBack(sidecar)).toMatchObject({
    Validate: '0 0 0',
    ...{ Title: texts.title, Description: texts.caption, Creator: ['A', 'B'], Rights: '© A and B', Label: 'Red' },
    ...{ Orientation: 6, DateTimeOriginal: '1985:06', GPSLatitude: -33.8568, GPSLongitude: -70.000001 },
  });

  const other = temporaryLibrary();
  await other.call('folders.add', { path: library.photos });
  await other.index();
  expect(Object.values(await other.list())).toMatchObject([
    { ...texts, width: 160, takenAt: '1985-06-01T00:00:00', datePrecision: 'month', corrected: [] },
  ]);

  await library.call('backups.restore', { name: backup.name });
  await library.index();
  expect(await photo()).toMatchObject({ title: null, gps: null, width: 240, takenAt: '2001-01-01T10:00:00' });
  await write();
  expect(readFileSync(sidecar, 'utf8')).not.toMatch(/title|GPS|Orientation|Date|Label/);
});

test('undo and revert give a sidecar back what it had, also after it was renamed with its photo', async () => {
  const theirs = title('Harbour', '<rdf:li xml:lang="de">Hafen</rdf:li>');
  const { library, correct, photo, write } = await onePhoto(
    packet('tiff:Orientation="3" digiKam:ColorLabel="4"', theirs),
  );
  expect(await photo()).toMatchObject({ title: 'Harbour', label: 'Green' });
  await correct({ title: 'Mine', label: null, rotate: 90 });
  await write();
  for (const end of ['', '.xmp']) renameSync(library.at(`a.jpg${end}`), library.at(`b.jpg${end}`));
  await library.index();
  const sidecar = library.at('b.jpg.xmp');
  expect(await readBack(sidecar)).toMatchObject({ Title: 'Mine', Orientation: 8 });
  expect(await readBack(sidecar)).not.toHaveProperty('ColorLabel');

  await correct({ revert: ['title'] });
  expect(await photo('b.jpg')).toMatchObject({ title: 'Harbour', label: null, width: 160 });
  for (const _ of [1, 2]) await library.call('history.undo', {});
  expect(await photo('b.jpg')).toMatchObject({ title: 'Harbour', label: 'Green', width: 240, corrected: [] });
  await write();
  expect(await readBack(sidecar)).toMatchObject({
    Title: 'Harbour',
    'Title-de': 'Hafen',
    Orientation: 3,
    ColorLabel: 4,
  });
});

test('another program’s later change is followed, or else reported and left in the sidecar', async () => {
  const { library, correct, photo, write, sidecar } = await onePhoto();
  async function retitle(from: string, to: string) {
    const changedAt = Date.now();
    await expect.poll(() => Date.now()).toBeGreaterThan(changedAt + 1);
    writeFile(sidecar, readFileSync(sidecar, 'utf8').replace(from, to));
    utimesSync(sidecar, new Date(), new Date());
    await library.index();
  }
  await correct({ title: 'Mine', caption: 'Stays' });
  await write();
  await retitle('Mine', 'Theirs');
  expect(await photo()).toMatchObject({ title: 'Theirs', caption: 'Stays', corrected: ['caption'] });

  await correct({ title: 'Second' });
  await retitle('Theirs', 'Newer');
  expect((await write()).conflicts).toMatchObject([{ reason: expect.stringContaining('changed its title') }]);
  expect([(await photo()).title, (await readBack(sidecar)).Title]).toEqual(['Second', 'Newer']);
  await correct({ title: 'Second' });
  expect((await write()).conflicts).toEqual([]);
  expect((await readBack(sidecar)).Title).toBe('Second');
});

test('a RAW is corrected with its JPEG, which does not take the RAW’s sidecar for the file’s word', async () => {
  const { library, correct, photo, write } = await onePhoto();
  writeFile(library.at('a.dng'), await rawFile({}));
  await library.index();
  expect(await correct({ caption: 'Both', shift: 3600 })).toMatchObject({ changed: 1 });
  await write();
  for (const name of ['a.xmp', 'a.jpg.xmp']) expect((await readBack(library.at(name))).Description).toBe('Both');
  await library.call('history.undo', {});
  expect(await photo()).toMatchObject({ caption: null, takenAt: '2001-01-01T10:00:00' });
});

test('a place that a sidecar only names is removed, there too, and comes back', async () => {
  const named = packet('xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/" photoshop:City="Lisbon"');
  const { correct, photo, write, sidecar } = await onePhoto(named);
  expect(await correct({ gps: null })).toMatchObject({ changed: 1 });
  await write();
  expect([(await photo()).place, (await readBack(sidecar)).City]).toEqual([null, undefined]);
  await correct({ revert: ['gps'] });
  expect((await photo()).place?.city).toBe('Lisbon');
  await write();
  expect((await readBack(sidecar)).City).toBe('Lisbon');
});
