import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { gpx, packet } from '../modules/corrections/support.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { runCli } from '../support/cli.ts';
import { drawScene, writeFile, writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage, expectShown, grid, press, viewer } from './browsing.ts';
import { button } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;
const outside: string[] = [];

const tile = (name: string) => grid(app.page).getByRole('option', { name, exact: true });
const panel = () => app.page.getByRole('complementary', { name: 'Details' });
const field = (name: string) => app.page.getByRole('textbox', { name, exact: true });
const expectText = (where: { textContent(): Promise<string | null> }, text: string) =>
  expect.poll(() => where.textContent()).toContain(text);

/** Keys do nothing until the last dialog has closed. */
async function open(key: string) {
  await dialog(app.page).waitFor({ state: 'detached' });
  await press(app.page, key);
}

async function photo(name: string) {
  const ids = (await app.call('photos.find', { paths: [join(folder, name)] })) as number[];
  return (await app.call('photos.details', { ids }))[0];
}

beforeAll(async () => {
  const phone = 'exif:DateTimeOriginal="2014-05-10T12:04:00" exif:GPSLatitude="41,53.4N" exif:GPSLongitude="12,29.5E"';
  writeFile(join(folder, 'phone.jpg'), await drawScene({ seed: 1 }).withXmp(packet(phone)).jpeg().toBuffer());
  await writePhoto(join(folder, 'one.jpg'), { seed: 2, takenAt: '2001-01-01T00:00:00' });
  await writePhoto(join(folder, 'two.jpg'), { seed: 3, takenAt: '2001-01-01T05:00:00' });
  await writePhoto(join(folder, 'scan.jpg'), { seed: 4 });
  app = await openApp({ folders: [folder] });
  app.page.on('request', (request) => /^http(?!:\/\/127\.0\.0\.1)/.test(request.url()) && outside.push(request.url()));
  await tile('scan.jpg').click();
  await press(app.page, 'i');
});

test('a sideways scan is turned, dated and captioned, and reverted', async () => {
  const { page } = app;
  const isTall = async (box: Promise<{ width: number; height: number } | null>) =>
    box.then((it) => it && it.height > it.width);
  await expectText(panel(), 'A guess');
  await expectText(page.getByRole('main'), '(a guess)');
  await press(page, ']');
  await expect.poll(() => isTall(tile('scan.jpg').boundingBox())).toBe(true);

  await open('Shift+W');
  await field('Year').fill('1985');
  await dialog(page).getByRole('combobox', { name: 'Month' }).selectOption('February');
  await field('Day').fill('30');
  await expectText(dialog(page), 'only 28 days');
  expect(await button(dialog(page), 'Set date').isDisabled()).toBe(true);
  await expectNoFaults(page);
  await dialog(page).getByRole('combobox', { name: 'Month' }).selectOption('Not known');
  await field('Year').press('Enter');
  await expectShown(page, ['phone.jpg', 'two.jpg', 'one.jpg', 'scan.jpg']);
  await expectText(page.getByRole('main'), 'Some time in 1985');
  expect(await page.getByRole('main').textContent()).not.toContain('January 1985');

  // Choosing another photo saves the typing, for the photo that it was typed for.
  await field('Caption').fill('Granny <b>waves</b>');
  await tile('one.jpg').click();
  await expectMessage(page, 'Set the caption of 1 photo');
  expect([(await photo('scan.jpg')).caption, (await photo('one.jpg')).caption]).toEqual(['Granny <b>waves</b>', null]);

  await tile('scan.jpg').dblclick();
  await expectText(viewer(page), '1985 · 4 of 4');
  await expect.poll(() => isTall(viewer(page).getByRole('img', { name: 'scan.jpg' }).boundingBox())).toBe(true);
  await press(page, 'Escape');
  await button(panel(), 'Revert the orientation to what the file says').click();
  await expect.poll(() => isTall(tile('scan.jpg').boundingBox())).toBe(false);
});

test('a wrong clock is shifted, and its photos are placed by a neighbour, a track, a name and the map', async () => {
  const { page } = app;
  await tile('one.jpg').click();
  await tile('two.jpg').click({ modifiers: ['ControlOrMeta'] });
  await open('Shift+W');
  await expectText(dialog(page), 'one.jpg');
  await field('Right time of this photo').fill('2014-05-10 12:00');
  expect(await field('Shift by').inputValue()).toBe('+4877d 12:00');
  await press(page, 'Enter');
  await expectShown(page, ['two.jpg', 'phone.jpg', 'one.jpg', 'scan.jpg']);

  await open('Shift+I');
  await dialog(page).getByRole('textbox', { name: 'Creator' }).fill('Me');
  await press(page, 'Enter');
  await expectMessage(page, 'Set the creator of 2 photos');

  await tile('one.jpg').click();
  await expectText(panel(), 'phone.jpg was taken there 4 minutes later');
  await expectNoFaults(page);
  await button(panel(), 'Use this place').click();
  await button(panel(), 'Revert the place to what the file says').waitFor();
  expect((await photo('one.jpg')).place?.city).toBe('Rome');

  await tile('two.jpg').click();
  await open('Shift+E');
  await button(dialog(page), 'From a GPX track…').click();
  const choose = (day: string) => {
    const text = gpx([`${day}T14:50:00Z`, 43.77, 11.25], [`${day}T15:10:00Z`, 43.78, 11.26]);
    return dialog(page)
      .locator('[type=file]')
      .setInputFiles({ name: 'walk.gpx', mimeType: 'text/xml', buffer: Buffer.from(text) });
  };
  await choose('2014-05-11');
  await expectText(dialog(page), 'does not overlap');
  expect(await button(dialog(page), 'Place photos').isDisabled()).toBe(true);
  await choose('2014-05-10');
  await button(dialog(page), 'Place photos').click();
  await expectText(panel(), 'Florence');

  await open('Shift+E');
  await dialog(page).getByRole('combobox').pressSequentially('Lisbon');
  await dialog(page).getByRole('option').first().waitFor();
  await expectNoFaults(page);
  await press(page, 'Enter');
  await expectText(dialog(page).getByRole('status').last(), 'Lisbon');
  await button(dialog(page), 'Set place').click();
  await expectText(panel(), 'Portugal');
  const { gps } = await photo('two.jpg');

  await open('Shift+E');
  await dialog(page)
    .getByLabel('Map', { exact: true })
    .click({ position: { x: 400, y: 80 } });
  await button(dialog(page), 'Set place').click();
  await expect.poll(async () => (await photo('two.jpg')).gps!.lon).toBeGreaterThan(gps!.lon);

  await open('Shift+E');
  await button(dialog(page), 'Remove place').click();
  await button(panel(), 'Add a place').waitFor();
  expect(outside).toEqual([]);
});

test('the window shows what `edit` does, which refuses an impossible value whole', async () => {
  const edit = (...args: string[]) =>
    runCli(['--library', app.libraryFolder, 'edit', join(folder, 'phone.jpg'), '--json', ...args]);
  await tile('phone.jpg').click();
  const refused = await edit('--title', 'Lost', '--date', '2023-02-30');
  expect([refused.code === 0, refused.stdout + refused.stderr]).toEqual([
    false,
    expect.stringContaining('only 28 days'),
  ]);
  const { stdout } = await edit('--shift', '-1:30', '--gps', '-33.86,151.21', '--rotate', '90', '--label', 'red');
  expect(JSON.parse(stdout)).toEqual({ changed: 1 });
  await expectText(panel(), 'Sydney');
  expect(await photo('phone.jpg')).toMatchObject({
    title: null,
    takenAt: '2014-05-10T10:34:00',
    width: 160,
    label: 'Red',
  });
});
