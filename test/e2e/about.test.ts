import { expect, test } from 'vitest';
import { version } from '../../package.json' with { type: 'json' };
import { setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { button } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();

test('About opens from Settings, and shows a library’s licence and source', async () => {
  await writePhoto(`${folder}/a.jpg`);
  const { page } = await openApp({ folders: [folder] });
  await button(page, 'Settings').click();
  await button(page, 'About Tessera').click();
  const about = page.getByRole('dialog', { name: 'About Tessera' });
  await about.getByText(`Tessera ${version}`).waitFor();

  await about.getByText(/^libvips /).click();
  const text = await about.locator('pre').textContent();
  expect(text).toContain('Source: https://github.com/libvips/libvips');
  expect(text).toContain('GNU LESSER GENERAL PUBLIC LICENSE');
  await expectNoFaults(page);
});
