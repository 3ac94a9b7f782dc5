import type { Describer } from '../describer.ts';

export const SUMMARY = 'copy_summary';
export const MINIATURE = 'copy_miniature';

/** Its fingerprints tell a photo after an edit, and find its copies. */
export const fingerprintDescriber: Describer = {
  name: 'duplicates',
  label: 'Preparing to find duplicates',
  version: 3,
  kinds: [SUMMARY, MINIATURE],
  when: 'first',
  async describe(pixels) {
    const { summary, miniature } = (await import('../../compute/fingerprint/fingerprint.ts')).fingerprintOf(pixels);
    return { [SUMMARY]: summary, [MINIATURE]: miniature };
  },
};
