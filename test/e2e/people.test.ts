import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { plantFaces } from '../support/faces.ts';
import { makeLibrary } from '../support/library.ts';
import { writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside: libraryFolder } = temporaryFolders();
let app: App;

const FACES = {
  '1.jpg': [{ who: 1 }, { who: 2 }],
  '2.jpg': [{ who: 1 }],
  '3.jpg': [{ who: 1 }],
  '4.jpg': [{ who: 1 }],
  '5.jpg': [{ who: 1 }],
  '6.jpg': [{ who: 2 }],
  '7.jpg': [{ who: 2 }],
  '8.jpg': [{ who: 3 }],
  '9.jpg': [{ who: 3 }],
  '10.jpg': [{ who: 1, likeness: 0.42 }],
};

async function open() {
  app = await openApp({ libraryFolder });
  await app.call('index.run', {});
  await showPeople();
}

beforeAll(async () => {
  for (const [seed, name] of Object.keys(FACES).entries())
    await writePhoto(join(folder, name), { seed, width: 600, height: 400 });
  const library = makeLibrary({ libraryFolder });
  await library.call('folders.add', { path: folder });
  await library.index();
  await library.dispose();
  plantFaces(libraryFolder, FACES);
  await open();
});

const button = (name: string | RegExp) => app.page.getByRole('button', { name, exact: true });
const options = (list: string) => app.page.getByRole('listbox', { name: list, exact: true }).getByRole('option');
const people = () => options('People').allTextContents();
const showPeople = () => app.page.getByRole('navigation').getByRole('button', { name: 'People' }).first().click();

async function giveName(name: string) {
  await app.page.getByRole('combobox', { name: 'Name' }).fill(name);
  await options('Suggestions').filter({ hasText: name }).waitFor();
  await app.page.keyboard.press('Enter');
  await app.page.getByRole('dialog').waitFor({ state: 'detached' });
}

test('a name and a correction are both kept after a restart', async () => {
  await expect.poll(people).toEqual(['Unnamed 5 photos', 'Unnamed 3 photos', 'Unnamed 2 photos']);
  await expectNoFaults(app.page);
  await options('People').first().press('n');
  await giveName('mother');
  await options('People').filter({ hasText: 'mother' }).press('n');
  await giveName('Mother');
  await expect.poll(people).toContain('Mother 5 photos');

  await options('People').first().press('Enter');
  await expect.poll(() => options('Faces').count()).toBe(5);
  await options('Faces').first().press('x');
  await expect.poll(() => options('Faces').count()).toBe(4);
  await expectNoFaults(app.page);

  await app.close();
  await open();
  await expect.poll(people).toEqual(['Mother 4 photos', 'Unnamed 3 photos', 'Unnamed 2 photos']);
  const [{ children }] = await app.call('tags.list', {});
  expect(children).toMatchObject([{ path: 'People/Mother', photos: 4 }]);
});

test('a doubtful face joins its person when the user says so, by key', async () => {
  await options('People').first().press('q');
  await app.page.getByRole('group', { name: 'Is this Mother?' }).waitFor();
  await app.page.keyboard.press('y');
  await app.page.keyboard.press('Enter');
  await button('Done').click();
  await expect.poll(people).toContain('Mother 5 photos');
});

test('two looks merge into one person, who can be hidden', async () => {
  await options('People').nth(1).dblclick();
  await options('Faces').first().waitFor();
  await app.page.keyboard.press('Alt+ArrowLeft');
  // Back has selected the one that was opened.
  await expect.poll(() => options('People').nth(1).getAttribute('aria-selected')).toBe('true');
  await options('People')
    .nth(2)
    .click({ modifiers: ['Shift'] });
  await app.page.keyboard.press('j');
  await expect.poll(async () => (await people()).sort()).toEqual(['Mother 5 photos', 'Unnamed 5 photos']);
  await expect.poll(() => app.page.locator(':focus').textContent()).toBe('Unnamed 5 photos');
  await app.page.keyboard.press('h');
  await expect.poll(people).toEqual(['Mother 5 photos']);
  await app.page.keyboard.press('ControlOrMeta+z');
  await expect.poll(people).toHaveLength(2);
});

test('the viewer shows faces, names them, takes a missed one, and finds a person', async () => {
  const { page } = app;
  const face = (name: string) => page.getByRole('main', { name: 'Viewer' }).getByRole('button', { name });
  await button('All photos').click();
  await page.getByRole('option', { name: '6.jpg' }).dblclick();
  await page.keyboard.press('Shift+P');
  await button('Add a name').click();
  await giveName('Father');
  await face('Father').waitFor();

  await button('Add a face').click();
  await button('Selected rectangle').press('ArrowRight');
  await page.keyboard.press('Enter');
  await giveName('Baby');
  await face('Baby').waitFor();
  await expectNoFaults(page);

  await face('Father').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Find this person' }).waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('menu').waitFor({ state: 'detached' });
  const { x, y, width, height } = (await face('Father').boundingBox())!;
  await page.getByRole('main', { name: 'Viewer' }).press('Shift+P');
  await face('Father').waitFor({ state: 'detached' });
  await page.mouse.click(x + width / 2, y + height / 2, { button: 'right' });
  await page.getByRole('menuitem', { name: 'Find this person' }).click();
  await page.getByRole('heading', { name: 'People/Father' }).waitFor();
  await expect.poll(() => options('Photos').count()).toBe(5);
});

test('Details shows who is in a photo, and adds, removes and names people', async () => {
  const { page } = app;
  const details = page.getByRole('complementary', { name: 'Details' });
  const row = details.getByRole('group', { name: 'People' });
  await button('All photos').click();
  await page.getByRole('option', { name: '1.jpg', exact: true }).click();
  await page.keyboard.press('i');
  await expect.poll(() => row.textContent()).toBe('FatherMother');
  expect(await details.getByText('People/Mother').count()).toBe(0);

  await button('Add a person').click();
  await page.keyboard.type('Aunt');
  await options('Suggestions').filter({ hasText: 'Aunt' }).click();
  await button('Remove Father').click();
  await expect.poll(() => row.textContent()).toBe('AuntMotherName…');
  await row.getByRole('button', { name: 'Name…' }).click();
  await giveName('Uncle');
  await expect.poll(() => row.textContent()).toBe('AuntMotherUncle');
  await expectNoFaults(page);
});

test('one action deletes all face data', async () => {
  await showPeople();
  await button('Settings').click();
  await button('Delete all…').click();
  await button('Delete face data').click();
  await app.page.getByText('Find everyone by face').waitFor();
  expect(await app.call('people.list', {})).toEqual([]);
});
