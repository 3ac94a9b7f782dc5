import { expect, test } from 'vitest';
import { arrange, captionHeight, GAP } from '../../src/renderer/comparison/arrangement.ts';

test.for([3 / 2, 2 / 3])('four photos of shape %d are all in view in the smallest window', (aspect) => {
  const [space, caption] = [{ width: 460, height: 380 }, captionHeight(1)];
  const { columns, height } = arrange(Array(4).fill(aspect), space, caption);
  expect(Math.ceil(4 / columns) * (height + caption + GAP) - GAP).toBeLessThanOrEqual(space.height);
});
