import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { drawThing } from '../support/drawnThings.ts';
import { giveModel, hasModel } from '../support/model.ts';
import { expectNoFaults } from './axe.ts';
import { press } from './browsing.ts';
import { best, button, photo, radio } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside: libraryFolder } = temporaryFolders();
let page: App['page'];

const viewer = () => page.getByRole('main', { name: 'Viewer' });
const outline = () => page.locator('[data-object]');

/** Opens the viewer, and gives a point on a petal. */
async function viewFlower() {
  await button(page, 'All photos').click();
  await photo(page, 'query.jpg').dblclick();
  // The photo is a single pixel until its pane has been measured.
  await expect.poll(async () => (await button(page, 'Find an object').boundingBox())?.width).toBeGreaterThan(1);
  const box = (await button(page, 'Find an object').boundingBox())!;
  return { box, petal: [box.x + 0.3 * box.width, box.y + 0.18 * box.height] as const };
}

describe.skipIf(!hasModel)('objects in the viewer', () => {
  beforeAll(async () => {
    await drawThing(join(folder, 'query.jpg'), 'flower', '#e33', '#9c9', [0.05, 0.05, 0.5, 0.5]);
    await drawThing(join(folder, 'house.jpg'), 'house', '#e33', '#9c9', [0.05, 0.05, 0.5, 0.5]);
    await drawThing(join(folder, 'flower.jpg'), 'flower', '#fff', '#47b', [0.6, 0.55, 0.35, 0.35]);
    giveModel(libraryFolder);
    const app = await openApp({ folders: [folder], libraryFolder });
    await app.call('index.run', { features: 'learned' });
    page = app.page;
    return app.close;
  });

  test('one lights up under the pointer, a click finds it, and the results show as crops', async () => {
    const { box, petal } = await viewFlower();
    await page.mouse.move(...petal);
    const lit = (await outline().boundingBox())!;
    expect([lit.width / box.width, lit.height / box.height]).toEqual([
      expect.closeTo(0.5, 0.6),
      expect.closeTo(0.5, 0.6),
    ]);
    await expectNoFaults(page);
    await page.mouse.click(...petal);
    await viewer().waitFor({ state: 'detached' });
    await expect.poll(() => best(page)).toEqual(['flower.jpg']);

    await radio(page, 'Crops').click();
    const tile = photo(page, 'flower.jpg');
    const enlargement = async () =>
      (await tile.locator('[data-crop] img').boundingBox())!.width / (await tile.boundingBox())!.width;
    await expect.poll(enlargement).toBeGreaterThan(1.8);
  });

  test('a double click still zooms, and the toggle turns pointing off', async () => {
    const { petal } = await viewFlower();
    await page.mouse.move(...petal);
    await outline().waitFor();
    await page.mouse.dblclick(...petal);
    await button(page, '100%').click();
    await button(page, 'Point at objects').click();
    await button(page, 'Find an object').waitFor({ state: 'detached' });
    expect(await viewer().isVisible()).toBe(true);
    await button(page, 'Point at objects').click();
    await press(page, 'Escape');
  });

  test('the unseen neighbours of a photo never take the pointer', async () => {
    await viewFlower();
    for (const key of ['Home', 'ArrowRight', 'ArrowRight']) {
      await press(page, key);
      await button(page, 'Find an object').hover();
      expect(await button(page, 'Find an object').evaluate((surface) => surface.matches(':hover'))).toBe(true);
    }
    await press(page, 'Escape');
  });

  test('the keyboard chooses an object and finds it', async () => {
    await viewFlower();
    await page.mouse.move(0, 0);
    await button(page, 'Find an object').focus();
    await page.getByText(/^Object 1 of/).waitFor();
    await press(page, 'ArrowDown', 'ArrowUp', 'Enter');
    await button(page, 'Selected rectangle').waitFor();
    expect(await radio(page, 'Anywhere').isChecked()).toBe(true);
  });

  test('Back returns to the viewer, and a look at another kind of search keeps the rectangle', async () => {
    await press(page, 'Alt+ArrowLeft');
    await viewer().getByText('query.jpg').first().waitFor();
    await press(page, 'Escape', 'Alt+ArrowRight');
    const rectangle = await button(page, 'Selected rectangle').getAttribute('style');
    await radio(page, 'Layout').click();
    await radio(page, 'Region').click();
    expect(await button(page, 'Selected rectangle').getAttribute('style')).toBe(rectangle);
  });
});
