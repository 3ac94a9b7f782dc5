import { afterAll, expect, test } from 'vitest';
import { setUpBrowser } from '../../support/browser.ts';
import { makeLibrary } from '../../support/library.ts';
import { writeFile } from '../../support/pictures.ts';

const library = makeLibrary();
afterAll(() => library.dispose());
const openApp = setUpBrowser();
const markup = (place: string) => `<img id=made src=x onerror=alert(1)>${place}`;

const sidecar = (caption: string) => `<x:xmpmeta xmlns:x="adobe:ns:meta/">
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">
      <dc:description><rdf:Alt><rdf:li xml:lang="x-default">${caption.replaceAll('<', '&lt;')}</rdf:li></rdf:Alt></dc:description>
    </rdf:Description>
  </rdf:RDF>
</x:xmpmeta>`;

test.skipIf(process.platform === 'win32')('markup in names, tags, captions and cameras stays text', async () => {
  const name = `${markup('folder')}/${markup('name')}.jpg`;
  await library.write(name, { camera: markup('camera') });
  writeFile(library.at(`${name}.xmp`), sidecar(markup('caption')));
  await library.index('classic');
  const ids = [await library.id(name)];
  await library.call('tags.add', { ids, tag: markup('tag') });
  await library.call('albums.create', { ids, name: markup('album') });

  const { page } = await openApp({ libraryFolder: library.libraryFolder });
  await page.getByRole('option', { name: markup('name') }).click();
  await page.keyboard.press('i');
  for (const place of ['folder', 'name', 'camera', 'caption', 'tag', 'album']) {
    await expect.poll(() => page.locator('body').textContent()).toContain(markup(place));
  }
  expect(await page.locator('#made').count()).toBe(0);
});
