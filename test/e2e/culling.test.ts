import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { type App, setUpBrowser } from '../support/browser.ts';
import { writeBurst } from '../support/bursts.ts';
import { runCli } from '../support/cli.ts';
import { writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { dialog, expectMessage, expectShown, press, selected, viewer } from './browsing.ts';
import { button, choose, photo } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder, outside } = temporaryFolders();

// One sitting, in order. Only on Linux can the system trash be pointed at a temporary folder.
describe.runIf(process.platform === 'linux')('culling', () => {
  let app: App;
  const jpgs = (names: string) => names.split(' ').map((name) => `${name}.jpg`);
  const shows = (names: string) => expectShown(app.page, jpgs(names));
  const selects = (names: string) => expect.poll(() => selected(app.page)).toEqual(jpgs(names));
  const tile = (name: string) => photo(app.page, `${name}.jpg`);
  const says = (name: string) => expect.poll(() => tile(name).getAttribute('aria-description'));
  const asks = (title: string) =>
    expect.poll(() => dialog(app.page).getByRole('heading').allTextContents()).toContain(title);
  const keys = (...pressed: string[]) => press(app.page, ...pressed);

  beforeAll(async () => {
    for (const [seed, name] of jpgs('a b c').entries())
      await writePhoto(join(folder, name), { seed: seed + 10, takenAt: `2024-06-02T1${5 - seed}:00:00` });
    await writeBurst(join(folder, 'f'), [3, 0, 1, 2]);
    app = await openApp({ folders: [folder], env: { XDG_DATA_HOME: outside } });
  });

  test('the command line lists every frame, and names a photo’s burst', async () => {
    const run = async (...args: string[]) =>
      JSON.parse((await runCli(['--library', app.libraryFolder, '--json', ...args])).stdout);
    const [{ photos }, info] = await Promise.all([run('list'), run('info', join(folder, 'f1.jpg'))]);
    expect(photos).toHaveLength(7);
    expect(info.photos[0].stack.map((path: string) => basename(path))).toEqual(jpgs('f2 f3 f4 f1'));
  });

  test('keys pick, reject and label, and quick ones each reach their own photo', async () => {
    await shows('a b c f2');
    await tile('a').click();
    await keys('k', 'x', '8');
    await says('a').toBe('picked');
    await says('b').toBe('rejected');
    await says('c').toBe('Green label');
    await selects('c');
    await keys('8');
    await says('c').toBeNull();

    await keys('h');
    await shows('a c f2');
    await keys('x');
    await shows('a f2');
    await keys('Control+z');
    await selects('c');
    await keys('h', 'Enter');
    await button(viewer(app.page), 'Pick').click();
    await keys('Escape');
    await says('c').toBe('picked');
    await keys('u');
    await says('c').toBeNull();
  });

  test('a burst opens and folds, and rejecting its cover brings the next sharpest forward', async () => {
    await says('f2').toBe('cover of a burst of 4 frames');
    await tile('f2').getByTitle('Open the burst').click();
    await shows('a b c f4 f3 f2 f1');
    await says('f2').toBe('frame 3 of 4 in a burst, sharpest');
    await keys('ArrowRight', 'q');
    await selects('f2');

    await keys('x');
    await shows('a b c f3');
    await selects('f3');
    await keys('Control+z');
    await selects('f2');

    await keys('h');
    await shows('a c f2');
    await keys('x');
    await selects('f3');
    await keys('Control+z');
    await selects('f2');
    await keys('h');
    await shows('a b c f2');
  });

  test('exporting or trashing a folded burst asks about its frames', async () => {
    await keys('Control+e');
    await button(dialog(app.page), 'All 4').click();
    await asks('Export 4 photos');
    await keys('Escape');
    await dialog(app.page).waitFor({ state: 'detached' });

    await keys('Delete');
    await button(dialog(app.page), 'Only the cover').click();
    await asks('Move “f2.jpg” to the trash?');
    await keys('Escape');
    await dialog(app.page).waitFor({ state: 'detached' });
  });

  test('its frames are compared with one zoom, and one is kept', async () => {
    const { page } = app;
    await keys('w');
    const cards = page.getByRole('list', { name: 'Compared photos' }).getByRole('listitem');
    await cards.filter({ hasText: 'f2.jpg' }).getByText('Sharpest').waitFor();
    await keys('z', '=', 'Shift+ArrowRight');
    const zooms = () =>
      cards.locator('img:first-of-type').evaluateAll((all) => all.map((each) => getComputedStyle(each).scale));
    await expect.poll(zooms).toEqual(['8', '8', '8', '8']);

    await keys('ArrowLeft', 'Shift+K');
    await expectMessage(page, 'Kept 1 photo and rejected 3');
    await expectNoFaults(page);
    await keys('Escape');
    await shows('a b c f3');
    await selects('f3');
  });

  test('photos are stacked and unstacked by hand', async () => {
    await tile('b').click();
    await keys('Shift+ArrowRight', 'Control+g');
    await shows('a c f3');
    await says('c').toBe('cover of a stack of 2 frames');
    await keys('Control+Shift+G');
    await shows('a b c f3');
  });

  test('the rejected go to the trash together, folded away or not', async () => {
    const { page } = app;
    await button(page, 'Cull').click();
    await choose(page, 'Move 4 rejected photos to the trash…');
    await expect.poll(() => dialog(page).getByRole('listitem').count()).toBe(4);
    await button(dialog(page), 'Move to trash').click();
    await expectMessage(page, 'Moved 4 photos to the trash');
    await shows('a c f3');
    expect(readdirSync(folder).sort()).toEqual(jpgs('a c f3'));
  });

  test('a listing whose photos are all hidden says so', async () => {
    await tile('a').click();
    await keys('Control+a', 'x', 'h');
    await app.page.getByRole('heading', { name: 'Every photo here is rejected' }).waitFor();
    await button(app.page, 'Show the rejected').click();
    await shows('a c f3');
  });
});
