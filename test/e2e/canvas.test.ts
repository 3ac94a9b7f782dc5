import type { Locator } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { CUT, writeScenes } from '../modules/canvas/scenes.ts';
import { type App, setUpBrowser } from '../support/browser.ts';
import { expectNoFaults } from './axe.ts';
import { best, button, choose, namesOf, photo, radio, results, rightClick } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let page: App['page'];

beforeAll(async () => {
  await writeScenes(folder);
  ({ page } = await openApp({ folders: [folder], browser: { viewport: { width: 1400, height: 1000 } } }));
});

const first = () => expect.poll(async () => (await best(page))[0]);
const parts = () => expect.poll(() => namesOf(page.getByRole('list', { name: 'Parts' }).getByRole('listitem')));
const canvas = () => page.locator('[data-tool]');

async function start(item: string) {
  await button(page, 'Search by photo').click();
  await choose(page, item);
}

/** With the real pointer, through points that are fractions of the element. */
async function drag(over: Locator, ...points: [number, number][]) {
  const box = (await over.boundingBox())!;
  for (const [index, [x, y]] of points.entries()) {
    await page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: index ? 3 : 1 });
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function cutPart() {
  const dialog = page.getByRole('dialog', { name: 'Choose the part' });
  await drag(dialog.getByRole('img'), [CUT[0], CUT[1]], [CUT[0] + CUT[2], CUT[1] + CUT[3]]);
  await button(dialog, 'Add to canvas').click();
  await dialog.waitFor({ state: 'detached' });
}

test('painting finds photos as it goes, and each stroke is a part that is undone, moved and erased', async () => {
  await start('Paint or compose on a canvas');
  await page.getByRole('heading', { name: 'Paint or compose what you remember' }).waitFor();
  await button(page, 'Yellow').click();
  await drag(canvas(), [0.1, 0.2], [0.9, 0.2]);
  await first().toBe('upside-down.png');
  await button(page, 'Blue').click();
  await drag(canvas(), [0.1, 0.7], [0.9, 0.7]);
  await parts().toEqual(['Paint 1', 'Paint 2']);
  await expect.poll(() => results(page).first().locator('[data-outline]').count()).toBe(2);
  await expectNoFaults(page);

  await page.keyboard.press('ControlOrMeta+Z');
  await parts().toEqual(['Paint 1']);
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await parts().toEqual(['Paint 1', 'Paint 2']);
  await radio(page, 'Move').click();
  await drag(canvas(), [0.5, 0.7], [0.5, 0.35]);
  await drag(canvas(), [0.5, 0.12], [0.5, 0.62]);
  await first().toBe('beach.png');

  await radio(page, 'Eraser').click();
  await drag(canvas(), [0, 0.6], [1, 0.6], [1, 0.72], [0, 0.72], [0, 0.84], [1, 0.84]);
  await parts().toEqual(['Paint 1']);
  await button(page, 'Clear').click();
  await page.getByRole('heading', { name: 'Paint or compose what you remember' }).waitFor();
});

test('parts of photos are cut out, placed, resized and saved', async () => {
  await button(page, 'Add a photo…').click();
  await button(page, 'Cancel').click();
  await button(page, 'Add a photo…').click();
  await photo(page, 'dog.jpg').click();
  await cutPart();
  await parts().toEqual(['dog.jpg']);
  await photo(page, 'sea.jpg').dragTo(canvas(), {
    targetPosition: { x: 0.75 * (await canvas().boundingBox())!.width, y: (await canvas().boundingBox())!.height / 2 },
  });
  await cutPart();
  await first().toBe('both.png');
  expect(await page.getByRole('option', { selected: true }).count()).toBe(0);
  expect(await namesOf(page.locator(':focus'))).toEqual(['sea.jpg']);
  expect(await results(page).first().locator('[data-outline]').last().getAttribute('data-selected')).toBe('true');

  await drag(canvas(), [0.25, 0.5], [0.25, 0.1]);
  await drag(canvas(), [0.75, 0.5], [0.25, 0.5]);
  await drag(canvas(), [0.25, 0.1], [0.75, 0.5]);
  await first().toBe('swapped.png');
  const frame = button(canvas(), 'dog.jpg');
  const before = (await frame.boundingBox())!;
  await drag(frame, [1, 1], [0.5, 0.5]);
  expect((await frame.boundingBox())!.width).toBeCloseTo(before.width / 2, -1);

  await page.getByRole('listitem', { name: 'dog.jpg' }).getByText('Anywhere').click();
  await page.getByRole('listitem', { name: 'sea.jpg' }).getByText('Anywhere').click();
  await expect.poll(async () => (await best(page, 2)).sort()).toEqual(['both.png', 'swapped.png']);
  await page.keyboard.press('ControlOrMeta+S');
  await page.getByRole('dialog').getByRole('textbox').fill('Dog by the sea');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Dog by the sea' }).waitFor();
  expect(await page.getByText('Unsaved changes').count()).toBe(0);

  // Delete takes the part off the canvas, and leaves the selected photo alone.
  await photo(page, 'both.png').click();
  await frame.focus();
  await page.keyboard.press('Delete');
  await parts().toEqual(['sea.jpg']);
  expect(await page.getByRole('dialog').count()).toBe(0);
  await rightClick(photo(page, 'both.png'), 'Add a part to the canvas…');
  await button(page, 'Add the whole photo').click();
  await parts().toEqual(['sea.jpg', 'both.png']);
});

test('the canvas is painted by keyboard too', async () => {
  await start('Paint or compose on a canvas');
  await button(page, 'Red').press('Enter');
  await button(page, 'Canvas').focus();
  for (const key of [...Array(6).fill('ArrowRight'), ...Array(4).fill('ArrowDown'), 'Space'])
    await page.keyboard.press(key);
  await first().toBe('boat.png');
});

test('colours are picked, shared out, typed, and taken from a photo', async () => {
  await start('Colours');
  await button(page, 'Yellow').click();
  await first().toBe('field.png');
  await button(page, 'Blue').click();
  await page.getByRole('slider', { name: 'Share of Blue' }).press('End');
  await first().toBe('lake.png');

  await button(page, 'Change colour 1').click();
  await page.getByRole('textbox', { name: 'Hex' }).fill('reddish');
  await page.getByText('Write a colour as six hexadecimal digits').waitFor();
  await page.getByRole('textbox', { name: 'Hex' }).fill('C8281E');
  await page.keyboard.press('Escape');
  await first().toBe('boat.png');

  await button(page, 'From a photo…').click();
  await photo(page, 'boat.png').click();
  await button(page, 'Remove Red').click();
  await button(page, 'Remove Blue').click();
  await drag(button(page, 'Take a colour from boat.png'), [0.8, 0.7]);
  const chosen = page.getByRole('list', { name: 'Chosen colours' }).getByRole('listitem');
  // The boat's red, give or take the thumbnail's compression.
  await expect.poll(() => namesOf(chosen)).toEqual([expect.stringMatching(/^(Red|#c.2.[12].)$/)]);
  await expect.poll(() => best(page, 5)).toContain('boat.png');
  await expectNoFaults(page);

  await button(page, 'Other colour…').click();
  await page.getByRole('textbox', { name: 'Hex' }).fill('23509b');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await button(page, 'Remove Blue').press('Enter');
  await expect.poll(() => page.getByRole('toolbar', { name: 'Colours' }).locator(':focus').count()).toBe(1);
});

test('Details shows the palette, and a click searches it', async () => {
  await photo(page, 'boat.png').click();
  await page.keyboard.press('i');
  const swatches = page.getByRole('button', { name: /^Find photos in #/ });
  await swatches.first().click();
  await expect.poll(async () => (await best(page, 2)).sort()).toEqual(['boat.png', 'lake.png']);
  await photo(page, 'lake.png').click();
  await button(page, 'Find photos in these colours').click();
  await first().toBe('lake.png');
});
