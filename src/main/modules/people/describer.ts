import type { Describer } from '../../indexing/describer.ts';
import { encodeFaces, FACES } from './algorithm/descriptor.ts';

export const facesDescriber = {
  name: FACES,
  label: 'Finding faces',
  version: 1,
  kinds: [FACES],
  when: 'faces',
  // A face of 80 pixels in 12 megapixels is then 26 wide, which YuNet still finds.
  originalSide: 1280,
  async describe(pixels, { modelsFolder, enlarge }) {
    const { findFaces } = await import('./findFaces.ts');
    return { [FACES]: encodeFaces(await findFaces(modelsFolder, pixels, enlarge)) };
  },
} satisfies Describer;
