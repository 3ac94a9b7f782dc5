import { expect, test } from 'vitest';
import { version } from '../../package.json' with { type: 'json' };
import { setUpBrowser } from '../support/browser.ts';
import { writePhoto } from '../support/pictures.ts';
import { expectNoFaults } from './axe.ts';
import { press } from './browsing.ts';
import { button } from './searching.ts';
import { temporaryFolders } from './temporaryFolders.ts';

const openApp = setUpBrowser();
const { folder } = temporaryFolders();

test('About opens from Settings, shows a library’s licence and source, and returns to Settings', async () => {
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

  await press(page, 'Escape');
  await about.waitFor({ state: 'detached' });
  await page.getByRole('dialog', { name: 'Settings' }).locator(':focus', { hasText: 'About Tessera' }).waitFor();
});
