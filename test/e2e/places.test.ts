import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { runCli } from '../support/cli.ts';
import { SPOTS, writeGeotagged } from '../support/geotagged.ts';
import { startTileServer } from '../support/tileServer.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, grid, press, shown, sidebarRow, viewer } from './browsing.ts';
import { button } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();
let app: App;
let page: Page;
let tiles: Awaited<ReturnType<typeof startTileServer>>;
/** What the page has asked of any other site. It gets no answer. */
const askedOutside: string[] = [];

const map = () => page.getByRole('region', { name: 'Map', exact: true });
const expectListed = (names: string[]) => expect.poll(async () => (await shown(page)).sort()).toEqual(names);

/** The countries whose names lie under a thumbnail. */
const coveredNames = () =>
  map().evaluate((element) => {
    const covers = [...element.querySelectorAll('.leaflet-marker-pane button')].map((each) =>
      each.getBoundingClientRect(),
    );
    return [...element.querySelectorAll('[class*=country]')].flatMap((name) => {
      const { left, right, top, bottom } = name.getBoundingClientRect();
      const isCovered = covers.some(
        (cover) => cover.left < right && left < cover.right && cover.top < bottom && top < cover.bottom,
      );
      return isCovered ? name.textContent : [];
    });
  });

beforeAll(async () => {
  const { colosseum, pantheon, rialto, brooklyn, atlantic } = SPOTS;
  const spots = Object.entries({ colosseum, arena: colosseum, pantheon, rialto, brooklyn, atlantic, plain: undefined });
  await Promise.all(spots.map(([name, at], seed) => writeGeotagged(join(folder, `${name}.jpg`), { seed, at })));
  tiles = await startTileServer();
  app = await openApp({ folders: [folder], env: tiles.env });
  page = app.page;
  await page.route(
    ({ origin }) => origin !== new URL(app.url).origin,
    (route) => {
      askedOutside.push(route.request().url());
      return route.abort();
    },
  );
});
beforeEach(() => sidebarRow(page, 'All photos').click());
afterAll(() => tiles.close());

test('the map shows land, names and clusters, which lead to their photos', async () => {
  await sidebarRow(page, 'Places').click();
  await button(map(), 'Show 6 photos').waitFor();
  await button(map(), 'atlantic.jpg').waitFor();
  await expectNoFaults(page);
  await map().getByText('Algeria', { exact: true }).waitFor();
  await expect.poll(coveredNames).toEqual([]);
  await map()
    .getByRole('button', { name: /^4 photos around/ })
    .click();
  await map().getByText('Florence', { exact: true }).waitFor();
  await button(map(), 'rialto.jpg in Venice, Italy').waitFor();
  // Between Rome and Venice, the tiles hold both land, which is clear, and sea.
  const opacities = () =>
    map()
      .locator('canvas')
      .evaluateAll((all: HTMLCanvasElement[]) =>
        all.map((each) => each.getContext('2d')!.getImageData(99, 99, 1, 1).data[3] > 0),
      );
  await expect.poll(async () => new Set(await opacities()).size).toBe(2);

  await button(map(), '3 photos around Rome, Italy').press('Enter');
  await button(map(), '2 photos around Rome, Italy').click();
  await viewer(page).waitFor();
  await press(page, 'Escape');

  await button(map(), 'Show 3 photos').click();
  await expectListed(['arena.jpg', 'colosseum.jpg', 'pantheon.jpg']);
  await button(page, 'Back').click();
  await button(map(), 'pantheon.jpg in Rome, Italy').waitFor();
  await button(map(), 'Fit all photos').click();
  await button(map(), 'Show 6 photos').waitFor();
});

test('the list goes by country and city', async () => {
  await sidebarRow(page, 'Places').click();
  await page.getByRole('radio', { name: 'List' }).click();
  await expect
    .poll(() => page.getByRole('main').getByRole('heading', { level: 2 }).allTextContents())
    .toEqual(['Italy', 'United States']);
  await page
    .getByRole('list', { name: 'Italy' })
    .getByRole('button', { name: /^Venice/ })
    .click();
  await expectListed(['rialto.jpg']);
  await button(page, 'Back').click();
  await button(page, '4 photos in Italy').click();
  await expectListed(['arena.jpg', 'colosseum.jpg', 'pantheon.jpg', 'rialto.jpg']);
});

test('a map above a list or a search narrows it once it is moved', async () => {
  await press(page, 'Shift+M');
  await map()
    .getByRole('button', { name: /^4 photos around/ })
    .waitFor();
  expect(await shown(page)).toHaveLength(7);
  await map()
    .getByRole('button', { name: /^4 photos around/ })
    .click();
  await expectListed(['arena.jpg', 'colosseum.jpg', 'pantheon.jpg', 'rialto.jpg']);
  await page.getByRole('button', { name: /Map area/ }).click();
  await expect.poll(() => shown(page)).toHaveLength(7);

  await grid(page).getByRole('option', { name: 'plain.jpg' }).click();
  await press(page, 's');
  const results = page.getByRole('listbox', { name: 'Results' }).getByRole('option');
  await expect.poll(() => results.count()).toBe(6);
  await map()
    .getByRole('button', { name: /^4 photos around/ })
    .click();
  await expect.poll(() => results.count()).toBe(4);
  // By keyboard, from between the two cities until neither is in view.
  await press(page, '=', '=', '=');
  await expect.poll(() => results.count()).toBe(0);
  await button(map(), 'Close the map').click();
  await map().waitFor({ state: 'detached' });
});

test('an upright cover fills its frame, and hidden photos stay off the map', async () => {
  await grid(page).getByRole('option', { name: 'atlantic.jpg' }).click();
  await press(page, ']');
  await page.getByText('Turned 1 photo').waitFor();
  await grid(page).getByRole('option', { name: 'brooklyn.jpg' }).click();
  await press(page, 'x', 'h');
  await sidebarRow(page, 'Places').click();
  await button(map(), 'Show 5 photos').waitFor();
  const cover = button(map(), 'atlantic.jpg').locator('img');
  await expect
    .poll(() => cover.evaluate((image: HTMLImageElement) => [image.naturalWidth < image.naturalHeight, image.width]))
    .toEqual([true, 52]);
  await sidebarRow(page, 'All photos').click();
  await press(page, 'h');
  await grid(page).getByRole('option', { name: 'brooklyn.jpg' }).waitFor();
});

test('Details and `info` name the place, and the small map leads to the large one', async () => {
  await grid(page).getByRole('option', { name: 'pantheon.jpg' }).click();
  await press(page, 'i');
  const details = page.getByRole('complementary', { name: 'Details' });
  await details.getByText('Rome, Lazio, Italy').waitFor();
  await details.getByRole('region', { name: 'Where it was taken' }).getByText('Rome').waitFor();
  await button(details, 'Show on the map').click();
  await button(map(), 'Show 3 photos').waitFor();

  const { stdout } = await runCli(['--library', app.libraryFolder, '--json', 'info', join(folder, 'rialto.jpg')]);
  expect(JSON.parse(stdout).photos[0].place).toEqual({ city: 'Venice', region: 'Veneto', country: 'Italy' });
});

test('streets come only after the user has been told who sees what', async () => {
  await sidebarRow(page, 'Places').click();
  await button(map(), 'Streets').click();
  expect(await dialog(page).textContent()).toContain(
    `${tiles.host}. Whoever runs that server will see your internet address`,
  );
  await button(dialog(page), 'Cancel').click();
  await button(map(), 'Streets').click();
  expect(tiles.asked).toEqual([]);

  await button(dialog(page), 'Show streets').click();
  await map().locator('img.leaflet-tile-loaded').first().waitFor();
  await map().getByText('© OpenStreetMap contributors').waitFor();
  expect(tiles.asked[0].url).toMatch(/^\/\d+\/\d+\/\d+\.png$/);

  tiles.answer = (response) => response.destroy();
  await button(map(), 'Zoom the map in').click();
  await map().getByText('The streets did not load.').waitFor();
  await button(map(), 'Streets').click();
  await map().getByText('Natural Earth · GeoNames').waitFor();
  expect(askedOutside).toEqual([]);
});
