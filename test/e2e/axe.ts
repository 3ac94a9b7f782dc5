import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** The serious and critical accessibility faults of the page as it stands, each with the elements that have it. */
export async function seriousFaults(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
}
