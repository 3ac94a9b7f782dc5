import type { Describer } from '../../indexing/describer.ts';
import { classicLayout, encode, grouperLayout, paperLayout } from './algorithm/features/layouts.ts';
import { measure } from './algorithm/features/measure.ts';

const layouts = [paperLayout, grouperLayout, classicLayout];

export const classicDescribers: Describer[] = [
  {
    name: 'classic',
    label: 'Measuring colour and texture',
    version: 1,
    kinds: layouts.map(({ kind }) => kind),
    when: 'first',
    describe(pixels) {
      const measurements = measure(pixels);
      return Object.fromEntries(layouts.map((layout) => [layout.kind, encode(layout, measurements)]));
    },
  },
];
