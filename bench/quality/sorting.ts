// Tags a library from nothing in the real window, as a person would who knows each photo's class and uses only keys.
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Page } from 'playwright-core';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { launchChromium } from '../../test/support/chromium.ts';
import { type Server, startServer } from '../../test/support/server.ts';
import type { Bench } from '../common/bench.ts';
import { printTable } from '../common/figures.ts';
import { indexedLibrary, type LabelledPhoto } from '../common/libraries.ts';
import { majorityOf } from '../common/piles.ts';

export const about = 'The keystrokes in which To sort tags the folder from nothing, and how much of it rightly';
export const onlyByName = true;

/** The person looks for strays among this many photos at the top of a pile, which is about one screen. */
const LOOKED_AT = 20;

const tagOf = ({ label }: LabelledPhoto) => basename(label).replaceAll('_', ' ');

class Keyboard {
  readonly counts = { opening: 0, strays: 0, names: 0 };
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  /** A key with a modifier counts as two. */
  async press(purpose: keyof Keyboard['counts'], ...keys: string[]) {
    for (const key of keys) {
      await this.#page.keyboard.press(key);
      this.counts[purpose] += key.split('+').length;
    }
  }
}

/** The photos at the top of the pile, which the page names by the addresses of their thumbnails. */
async function photosInView(page: Page, byKey: Map<string, LabelledPhoto>): Promise<LabelledPhoto[]> {
  const addresses = await page.waitForFunction((most) => {
    const tiles = [...document.querySelectorAll('[aria-label="This pile"][aria-busy=false] [role=option]')];
    const sources = tiles.slice(0, most).map((tile) => tile.querySelector('img')?.src);
    return sources.length > 0 && sources.every(Boolean) && sources;
  }, LOOKED_AT);
  return ((await addresses.jsonValue()) as string[]).map(
    (address) => byKey.get(/[0-9a-f]{32}\d?/.exec(address)?.[0] ?? '') as LabelledPhoto,
  );
}

async function sortByKeyboard(page: Page, server: Server, photos: LabelledPhoto[]) {
  const keyboard = new Keyboard(page);
  const byKey = new Map(photos.map((photo) => [photo.pictureKey, photo]));
  const field = page.getByRole('combobox', { name: 'Name this pile' });
  const work = { piles: 0, accepted: 0, strays: 0 };

  await page.getByRole('listbox', { name: 'Photos' }).waitFor();
  await keyboard.press('opening', 'Shift+S');
  await field.waitFor();
  for (; await field.isVisible(); work.piles++) {
    const inView = await photosInView(page, byKey);
    const { label: name } = majorityOf(inView.map(tagOf));

    const lastStray = inView.findLastIndex((photo) => tagOf(photo) !== name);
    if (lastStray >= 0) {
      // Down goes to the photos, and Right selects the first. Once one is taken out, the next is selected.
      await keyboard.press('strays', 'ArrowDown', 'ArrowRight');
      for (const photo of inView.slice(0, lastStray + 1)) {
        const isStray = tagOf(photo) !== name;
        await keyboard.press('strays', isStray ? 'x' : 'ArrowRight');
        work.strays += Number(isStray);
      }
      await keyboard.press('strays', 'Shift+T');
      await photosInView(page, byKey);
    }

    if ((await field.getAttribute('placeholder')) === name) work.accepted++;
    else await keyboard.press('names', ...name);
    const answered = page.waitForResponse(/tags\.add/);
    await keyboard.press('names', 'Enter');
    await answered;
    await page.waitForFunction(() => document.querySelector('main [aria-busy=true]') === null);
  }
  const tagged = await server.call('photos.details', { ids: photos.map(({ id }) => id) });
  return { ...work, keys: keyboard.counts, tags: tagged.map(({ tags }) => tags.map(({ path }) => path)) };
}

export async function run({ folder, features }: Bench): Promise<void> {
  const source = await indexedLibrary(folder, features);
  await source.engine.close();
  const { photos } = source;
  // The other benchmarks' library stays untagged.
  const [from, copy] = [source.libraryFolder, mkdtempSync(join(tmpdir(), 'tessera-'))].map(libraryPathsIn);
  for (const file of ['database', 'derived'] as const) cpSync(from[file], copy[file]);
  symlinkSync(from.thumbnails, copy.thumbnails, 'junction');
  if (features === 'learned') symlinkSync(from.models, copy.models, 'junction');

  await using browser = await launchChromium();
  const server = await startServer({ libraryFolder: copy.folder });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce' });
    await page.goto(server.url);
    const { piles, accepted, strays, keys, tags } = await sortByKeyboard(page, server, photos);
    const tagged = tags.filter((paths) => paths.length > 0).length;
    const right = photos.filter((photo, index) => tags[index].includes(tagOf(photo))).length;
    printTable(`Tagging ${photos.length} photos from nothing`, [
      {
        Piles: piles,
        'Suggestions accepted': accepted,
        'Strays taken out': strays,
        'Keys for strays': keys.strays,
        'Keys for names': keys.names,
        'Keys in all': keys.opening + keys.strays + keys.names,
        Tagged: tagged / photos.length,
        'Of those, rightly': right / tagged,
      },
    ]);
  } finally {
    await server.close();
    rmSync(copy.folder, { recursive: true });
  }
}
