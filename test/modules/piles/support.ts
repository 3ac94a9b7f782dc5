import { join } from 'node:path';
import { drawPage } from '../../../bench/common/pages.ts';
import { seededRandom } from '../../../src/shared/random.ts';
import { writeFile, writePhoto } from '../../support/pictures.ts';

const SUBJECTS = { red: { hue: 0, count: 7 }, green: { hue: 120, count: 6 }, blue: { hue: 240, count: 5 } };

/** Three looks, as `red1.jpg` and so on, with three screenshots and two scans. */
export async function writeSubjects(folder: string) {
  for (const [name, { hue, count }] of Object.entries(SUBJECTS)) {
    for (let index = 1; index <= count; index++)
      await writePhoto(join(folder, `${name}${index}.jpg`), { hue, seed: hue + index });
  }
  const random = seededRandom(1);
  const pages = {
    'window1.png': drawPage('screenshot', random).png(),
    'window2.jpg': drawPage('screenshot', random).jpeg(),
    'Screenshot of the sky.png': drawPage('sky', random).png(),
    'scan1.png': drawPage('scan', random).png(),
    'scan2.jpg': drawPage('scan', random).rotate(93, { background: '#543' }).jpeg(),
  };
  for (const [name, page] of Object.entries(pages)) writeFile(join(folder, name), await page.toBuffer());
}
