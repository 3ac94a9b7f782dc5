import type { Describer } from '../../indexing/describer.ts';
import { countPrint } from './algorithm/print.ts';

export const printDescriber: Describer = {
  name: 'print',
  label: 'Looking for documents',
  version: 1,
  kinds: ['print'],
  when: 'first',
  describe: (pixels) => ({ print: Uint8Array.of(Math.min(255, countPrint(pixels))) }),
};
