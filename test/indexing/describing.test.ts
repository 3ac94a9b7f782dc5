import { expect, test } from 'vitest';
import type { Pixels } from '../../src/main/compute/pixels.ts';
import { resample } from '../../src/main/compute/resample.ts';
import type { Describer } from '../../src/main/indexing/describer.ts';
import { indexingJobs } from '../../src/main/indexing/jobs.ts';
import { readThumbnail } from '../../src/main/media/thumbnail.ts';
import { temporaryLibrary } from '../support/library.ts';

test('a describer gets the size that it declares, or else the thumbnail, and the picture’s own aspect', async () => {
  const thumbnail = await temporaryLibrary().write('a.jpg', { width: 240, height: 160 });
  const whole = await readThumbnail(thumbnail);
  const inputSize = { width: 8, height: 8 };
  const received: [Pixels, number][] = [];
  for (const size of [inputSize, undefined]) {
    const describer: Describer = {
      ...{ name: 'probe', label: '', version: 1, kinds: ['probe'], when: 'asked', inputSize: size },
      describe(pixels, { aspect }) {
        received.push([pixels, aspect]);
        return {};
      },
    };
    await indexingJobs([describer]).describe({ kind: 'probe', thumbnail, modelsFolder: '' });
  }
  expect(received).toEqual([
    [resample(whole, inputSize), 1.5],
    [whole, 1.5],
  ]);
});
