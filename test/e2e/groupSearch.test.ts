import { join } from 'node:path';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writeFile, writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { best, button, choose, dropFile, examplesIn, namesOf, photo, results, rightClick, tray } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();
const hues = { red: 0, green: 120, blue: 230 };
let app: App;
let page: App['page'];

beforeAll(async () => {
  for (const [colour, hue] of Object.entries(hues)) {
    const count = colour === 'red' ? 12 : 104;
    for (let n = 1; n <= count; n++) {
      await writePhoto(join(folder, colour, `${colour}-${n}.jpg`), {
        hue,
        seed: hue * 10 + n,
        width: 96,
        height: 64,
        takenAt: `2024-06-01T10:00:00`,
      });
    }
  }
  app = await openApp({ folders: [folder] });
  page = app.page;
});

async function browse(text: string) {
  await button(page, 'All photos').click();
  await page.getByRole('searchbox').fill(text);
  const coloursShown = async () => new Set((await namesOf(results(page, 'Photos'))).map((name) => name.split('-')[0]));
  await expect.poll(coloursShown).toEqual(new Set([text]));
}

const colours = async (count: number) => [...new Set((await best(page, count)).map((name) => name.split('-')[0]))];

beforeEach(async () => {
  await browse('red');
  await rightClick(photo(page, 'red-1.jpg'), 'Find similar');
  await expect.poll(() => examplesIn(page, 'More like')).toEqual(['red-1.jpg']);
  await expect.poll(() => colours(8)).toEqual(['red']);
});

test('Find similar shows the best first, loads more at the end, and Back returns', async () => {
  await page.getByRole('heading', { name: 'Weaker matches' }).waitFor();
  expect(await results(page).first().getAttribute('aria-setsize')).toBe('200');
  await expectNoFaults(page);
  await results(page).first().click();
  await page.keyboard.press('End');
  await expect.poll(() => results(page).first().getAttribute('aria-setsize')).toBe('219');
  expect(Number(await results(page).first().getAttribute('aria-posinset'))).toBeGreaterThan(150);
  await page.keyboard.press('Alt+ArrowLeft');
  await expect.poll(() => photo(page, 'red-1.jpg').getAttribute('aria-selected')).toBe('true');
});

test('a group query is built from several folders, refined, saved, reopened, updated, renamed and deleted', async () => {
  const [second] = await best(page);
  await results(page).first().hover();
  await button(page, 'More like this').click();
  await expect.poll(() => examplesIn(page, 'More like')).toEqual(['red-1.jpg', second]);

  await browse('green');
  const [green] = await namesOf(results(page, 'Photos'));
  await photo(page, green).dragTo(tray(page, 'Less like'));
  await browse('blue');
  const [blue] = await namesOf(results(page, 'Photos'));
  await rightClick(photo(page, blue), 'Not sure about this');
  await button(page, 'Show results').click();
  await expect.poll(() => colours(8)).toEqual(['red']);

  await button(tray(page, 'Not sure'), blue).dragTo(tray(page, 'More like'));
  await expect.poll(() => examplesIn(page, 'More like')).toEqual(['red-1.jpg', second, blue]);
  await expect.poll(async () => (await colours(20)).sort()).toEqual(['blue', 'red']);

  await button(page, 'Save search').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Reds <b>and</b> blues');
  await page.keyboard.press('Enter');
  await button(page, 'Saved search').waitFor();
  const saved = await best(page, 10);
  await button(page, 'Clear the trays').click();
  await page.getByRole('heading', { name: 'Show what you are looking for' }).waitFor();
  await page.reload();
  await button(page, 'Reds <b>and</b> blues').click();
  await expect.poll(() => best(page, 10)).toEqual(saved);
  expect(await examplesIn(page, 'Less like')).toEqual([green]);

  await button(tray(page, 'More like'), blue).hover();
  await button(page, `Remove ${blue}`).click();
  await page.getByText('Unsaved changes').waitFor();
  await button(page, 'Saved search').click();
  await choose(page, 'Save changes');
  await expect
    .poll(async () => (await app.call('searches.list', {}))[0].search.query)
    .toMatchObject({ like: { length: 2 } });

  await rightClick(button(page, 'Reds <b>and</b> blues'), 'Rename…');
  await page.getByRole('textbox', { name: 'Name' }).fill('Reds');
  await page.keyboard.press('Enter');
  await rightClick(button(page, 'Reds'), 'Delete search');
  await expect.poll(() => app.call('searches.list', {})).toEqual([]);
});

test('the keyboard fills, moves and removes examples, and Delete in a tray leaves the photo alone', async () => {
  const [first] = await best(page);
  await results(page).first().click();
  await page.keyboard.press('l');
  await button(tray(page, 'Less like'), first).focus();
  await page.keyboard.press('n');
  await expect.poll(() => examplesIn(page, 'Not sure')).toEqual([first]);
  await page.keyboard.press('Delete');
  await expect.poll(() => examplesIn(page, 'Not sure')).toEqual([]);
  await expect.poll(() => best(page)).toEqual([first]);
  await page.keyboard.press('Delete');
  await expect.poll(() => examplesIn(page, 'More like')).toEqual([]);
  await page.keyboard.press('Delete');
  expect(await page.getByRole('dialog').count()).toBe(0);
});

test('undo takes back changes of the query and edits of photos in the order they were made', async () => {
  const anyColour = button(page, 'Any colour');
  const rated = async () => (await app.call('photos.layout', { filter: { minRating: 4 } })).ids.length;
  const state = async () => [
    (await examplesIn(page, 'More like')).length,
    await rated(),
    await anyColour.getAttribute('aria-pressed'),
  ];
  await results(page).first().click();
  await page.keyboard.press('m');
  await expect.poll(state).toEqual([2, 0, 'false']);
  await best(page);
  await page.keyboard.press('4');
  await button(page, 'Undo').waitFor();
  await anyColour.click();
  expect(await page.getByRole('switch').count()).toBe(0);
  await button(page, 'Advanced 2 off').click();
  await expect.poll(() => page.getByRole('switch', { name: 'Hue' }).getAttribute('aria-checked')).toBe('false');
  await button(page, 'Advanced').click();

  const states = [
    [1, 0, 'false'],
    [2, 0, 'false'],
    [2, 1, 'false'],
    [2, 1, 'true'],
  ];
  for (const expected of states.toReversed().slice(1)) {
    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(state).toEqual(expected);
  }
  for (const expected of states.slice(1)) {
    await page.keyboard.press('ControlOrMeta+Shift+z');
    await expect.poll(state).toEqual(expected);
  }
});

test('going back to the results keeps the examples that were gathered meanwhile', async () => {
  await button(page, 'All photos').click();
  await results(page, 'Photos').first().click();
  await page.keyboard.press('n');
  await page.keyboard.press('Alt+ArrowLeft');
  await results(page).first().waitFor();
  expect(await examplesIn(page, 'Not sure')).toHaveLength(1);
});

test('the trays make room for the region picker, and return with Back', async () => {
  await rightClick(results(page).first(), 'Search a region');
  await tray(page, 'More like').waitFor({ state: 'detached' });
  await page.keyboard.press('Alt+ArrowLeft');
  await expect.poll(() => examplesIn(page, 'More like')).toEqual(['red-1.jpg']);
});

test('several selected photos start a group query, whose metric says what it cancelled', async () => {
  await browse('red');
  await photo(page, 'red-2.jpg').click();
  await photo(page, 'red-3.jpg').click({ modifiers: ['ControlOrMeta'] });
  await page.keyboard.press('s');
  await expect.poll(() => examplesIn(page, 'More like')).toEqual(['red-2.jpg', 'red-3.jpg']);
  await best(page);
  await results(page).nth(3).click();
  await results(page)
    .nth(4)
    .click({ modifiers: ['Shift'] });
  await page.keyboard.press('l');
  await button(page, 'Advanced').click();
  await page.getByRole('combobox', { name: 'Metric' }).selectOption('Dynamic distance');
  await expect.poll(() => tray(page, 'What matters').textContent()).toMatch(/\d+ of \d+ cancelled/);
  await expectNoFaults(page);
});

test('a filter narrows the search, and one that leaves nothing offers a way out', async () => {
  await page.getByRole('searchbox').fill('blue');
  await expect.poll(() => colours(8)).toEqual(['blue']);
  await page.getByRole('searchbox').fill('nothing');
  await button(page, 'Search all photos').click();
  await expect.poll(() => colours(8)).toEqual(['red']);
});

test('a dropped file becomes an example, and one that is no picture is refused by name', async () => {
  await dropFile(tray(page, 'Less like'), await writePhoto(join(outside, 'visitor.jpg'), { hue: 120, seed: 9999 }));
  await expect.poll(() => examplesIn(page, 'Less like')).toEqual(['visitor.jpg']);
  await dropFile(tray(page, 'More like'), writeFile(join(outside, 'notes.txt'), 'words'));
  await page.getByText(/notes\.txt/).waitFor();
  expect(await examplesIn(page, 'More like')).toEqual(['red-1.jpg']);
});

test('the trays outlast a restart while the user browses, with the name of an outside picture', async () => {
  await dropFile(tray(page, 'Not sure'), await writePhoto(join(outside, 'guest.jpg'), { hue: 60, seed: 77 }));
  await expect.poll(() => examplesIn(page, 'Not sure')).toEqual(['guest.jpg']);
  await button(page, 'All photos').click();
  await expect.poll(async () => (await app.call('settings.get', {})).view).toMatch(/"trays".*outsideId/);
  await page.reload();
  await expect.poll(() => examplesIn(page, 'More like')).toEqual(['red-1.jpg']);
  await expect.poll(() => examplesIn(page, 'Not sure')).toEqual(['guest.jpg']);
});

test('the good matches are selected and tagged by keyboard, with the examples of More like', async () => {
  await results(page).first().click();
  await page.keyboard.press('m');
  await expect.poll(() => examplesIn(page, 'More like')).toHaveLength(2);
  await best(page);
  await page.getByText(/^1 selected · /).waitFor();
  await page.keyboard.press('Escape');
  const good = Number.parseInt((await page.getByText(/^\d+ good matches$/).textContent())!, 10);
  await page.keyboard.press('Shift+A');
  await expect.poll(() => results(page).and(page.locator('[aria-selected=true]')).count()).toBe(good);
  await page.getByText(`${good + 2} selected, including 2 examples`).waitFor();
  await page.keyboard.press('t');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.type('Warm');
  await page.keyboard.press('Enter');
  await expect.poll(() => app.call('tags.list', {})).toMatchObject([{ name: 'Warm', photos: good + 2 }]);
  await page.keyboard.press('Escape');
});

test('the divider is moved by pointer and by key, decides what is selected, and outlasts Back', async () => {
  const divider = page.getByRole('slider', { name: 'Divider' });
  const good = () => divider.getAttribute('aria-valuenow');
  const found = await good();
  await divider.hover();
  await page.mouse.down();
  const third = (await results(page).nth(2).boundingBox())!;
  await page.mouse.move(third.x + 20, third.y + 20, { steps: 3 });
  await page.mouse.up();
  await expect.poll(good).toBe('3');
  await divider.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect.poll(good).toBe('5');
  await page.keyboard.press('Shift+A');
  await page.getByText('6 selected, including 1 example · 5 good matches').waitFor();

  await button(page, 'All photos').click();
  await page.keyboard.press('Alt+ArrowLeft');
  await page.getByText('6 selected, including 1 example · 5 good matches').waitFor();
  await rightClick(results(page).nth(6), 'Good matches end here');
  await expect.poll(good).toBe('7');
  await divider.press('Home');
  await page.getByRole('heading', { name: 'No close matches' }).waitFor();
  await button(page, 'Reset the divider').click();
  await expect.poll(good).toBe(found);
});

test('saved searches get distinct names', async () => {
  const name = page.getByRole('textbox', { name: 'Name' });
  await button(page, 'Save search').click();
  await name.press('Enter');
  await button(page, 'Saved search').click();
  await page.getByRole('menuitem', { name: 'Save as a new search…' }).click();
  await expect.poll(() => name.inputValue()).toBe('Similar to red-1.jpg (2)');
  await name.fill('similar to RED-1.jpg');
  await page.getByText('There is already a search named “Similar to red-1.jpg”.').waitFor();
  expect(await button(page.getByRole('dialog'), 'Save').isDisabled()).toBe(true);
  await page.keyboard.press('Escape');
  const [{ id, ...saved }] = await app.call('searches.list', {});
  await expect(app.call('searches.save', saved)).rejects.toThrow('already a search');
  await app.call('searches.delete', { id });
});

test('Search by photo asks for a photo when none is selected', async () => {
  await browse('green');
  await button(page, 'Search by photo').click();
  await choose(page, 'A region of a photo');
  await page.getByText('Click the photo that shows').waitFor();
  await results(page, 'Photos').first().click();
  await button(page, 'Quadrant 00').waitFor();
  await page.getByText('Click the photo that shows').waitFor({ state: 'detached' });
});

test('a new photo joins the results while the user stays with the same photos', async () => {
  await results(page).first().hover();
  await page.mouse.wheel(0, 2500);
  await expect.poll(async () => Number(await results(page).first().getAttribute('aria-posinset'))).toBeGreaterThan(20);
  await expect.poll(async () => (await namesOf(results(page)))[16]).toBeTruthy();
  const watched = photo(page, (await namesOf(results(page)))[16]);
  const [rank, box] = [await watched.getAttribute('aria-posinset'), await watched.boundingBox()];
  // One would not do: it also swaps near ties, which can put the watched photo back at its rank.
  for (const seed of [777, 778, 779])
    await writePhoto(join(folder, 'red', `red-${seed}.jpg`), { hue: 0, seed, width: 96, height: 64 });
  await expect.poll(() => watched.getAttribute('aria-posinset')).not.toBe(rank);
  expect(Math.abs((await watched.boundingBox())!.y - box!.y)).toBeLessThan(2 * box!.height);
});

test('without the models, searches by subject and by description offer them', async () => {
  const download = { name: /^Download the model \(\d+ MB\)$/ };
  await tray(page, 'What matters').getByRole('button', download).waitFor();
  await page.getByRole('searchbox').fill('a boat');
  await button(page, 'Add as a description…').click();
  const dialog = page.getByRole('dialog');
  await button(dialog, 'Download').waitFor();
  expect(await dialog.getByRole('textbox', { name: 'Description' }).inputValue()).toBe('a boat');
  expect(await button(dialog, 'Search').isDisabled()).toBe(true);
  await expectNoFaults(page);
  await page.keyboard.press('Escape');
});
