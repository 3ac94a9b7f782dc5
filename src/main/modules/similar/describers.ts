import type { Describer } from '../../indexing/describer.ts';
import { measure } from './algorithm/features/measure.ts';
import { classicSchema, encode, grouperSchema, paperSchema } from './algorithm/features/schemas.ts';

const schemas = [paperSchema, grouperSchema, classicSchema];

export const classicDescribers: Describer[] = [
  {
    name: 'classic',
    label: 'Measuring colour and texture',
    version: 1,
    kinds: schemas.map(({ kind }) => kind),
    when: 'first',
    describe(pixels) {
      const measurements = measure(pixels);
      return Object.fromEntries(schemas.map((schema) => [schema.kind, encode(schema, measurements)]));
    },
  },
];
