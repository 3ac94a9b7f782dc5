import { classicLayout, encode, grouperLayout, paperLayout } from '../../features/classic/layouts.ts';
import { measure } from '../../features/classic/measure.ts';
import type { Describer } from '../describer.ts';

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
