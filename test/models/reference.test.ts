// The expected values are the first of each unit vector that transformers 5.17 gives, in floats, for the same
// picture stretched to 224 × 224 by Pillow's bicubic filter.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { GRID } from '../../src/main/compute/embedding/segments.ts';
import { dot, SUBJECT_LENGTH, toUnitLength } from '../../src/main/compute/embedding/vector.ts';
import { embedPhrase, tokenise } from '../../src/main/models/phrases.ts';
import { prepare } from '../../src/main/models/prepare.ts';
import { embedPicture } from '../../src/main/models/runtime.ts';
import { hasModel, modelsFolder } from '../support/model.ts';

/** A red disc on gradients and checks. */
const picture = { width: 200, height: 150, rgb: new Uint8Array(200 * 150 * 3) };
for (let y = 0; y < 150; y++) {
  for (let x = 0; x < 200; x++) {
    const check = (Math.floor(x / 20) + Math.floor(y / 20)) % 2;
    picture.rgb.set(Math.hypot(x - 120, y - 70) < 40 ? [220, 40, 30] : [x, y, 60 + 120 * check], 3 * (y * 200 + x));
  }
}

/** The error as a share of the expected values' length. Unrelated vectors give about 1.4. */
function error(vector: Float32Array, expected: number[]) {
  const unit = toUnitLength(vector);
  const differences = expected.map((value, index) => value - unit[index]);
  return Math.sqrt(dot(differences, differences) / dot(expected, expected));
}

describe.skipIf(!hasModel)('DINOv2-small', () => {
  test('gives the reference’s class token and patch tokens', async () => {
    const tokens = await embedPicture(modelsFolder, 'subject', picture);
    const token = (index: number) => tokens.slice(index * SUBJECT_LENGTH, (index + 1) * SUBJECT_LENGTH);
    const whole = [
      -0.043, 0.023, -0.038, -0.044, -0.005, 0.001, 0.045, 0.019, 0.043, 0.087, 0.019, 0.053, 0.042, 0.02, -0.021,
      -0.069, -0.024, -0.037, -0.013, 0.031, 0.093, -0.02, 0.053, 0.014, 0.03, 0.004, 0.057, 0.081, 0.058, -0.02,
      -0.071, 0.061,
    ];
    const onTheDisc = [
      0.017, 0.087, -0.047, -0.066, 0.019, 0.104, 0.036, -0.018, 0.017, 0.079, -0.01, 0.016, 0.022, 0.057, -0.049,
      -0.008, -0.074, -0.036, -0.092, -0.008, 0.005, -0.046, 0.035, 0.058, -0.008, 0.032, 0.048, -0.035, -0.013, -0.005,
      -0.059, 0.08,
    ];
    expect(error(token(0), whole)).toBeLessThan(0.2);
    // Rounding to bytes shakes a single patch more than the whole.
    expect(error(token(1 + 7 * GRID + 9), onTheDisc)).toBeLessThan(0.4);
  });

  test.each([
    [1, 1],
    [512, 2],
    [3, 512],
  ])('takes a picture of %i × %i, wherever its bytes lie', async (width, height) => {
    const rgb = Buffer.from(picture.rgb.buffer, 31, width * height * 3);
    const tokens = await embedPicture(modelsFolder, 'subject', { width, height, rgb });
    expect(tokens.every(Number.isFinite)).toBe(true);
    const copied = await embedPicture(modelsFolder, 'subject', { width, height, rgb: new Uint8Array(rgb) });
    expect(tokens.subarray(0, SUBJECT_LENGTH)).toEqual(copied.subarray(0, SUBJECT_LENGTH));
  });
});

const from = process.env.TESSERA_WORDS_MODEL;
describe.skipIf(!from)('SigLIP, from the folder in TESSERA_WORDS_MODEL', () => {
  let folder: string;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'tessera-models-'));
    prepare({ model: 'words', from: from!, to: join(folder, 'words') });
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('gives the reference’s vector for a picture', async () => {
    const expected = [
      0.003, 0.033, 0.021, -0.005, -0.014, 0.002, 0.0, 0.002, 0.008, -0.019, -0.019, 0.004, -0.014, 0.025, 0.036, -0.04,
      -0.006, -0.002, -0.016, -0.017, -0.005, -0.015, 0.009, 0.017, 0.002, -0.031, 0.04, 0.003, 0.032, 0.008, -0.019,
      0.031,
    ];
    expect(error(await embedPicture(folder, 'words', picture), expected)).toBeLessThan(0.3);
  });

  test('gives the reference’s tokens and vector for a phrase', async () => {
    const phrase = 'Zwei Katzen, schlafend!';
    const expected = [
      0.011, 0.047, 0.008, -0.0, -0.066, 0.037, 0.036, 0.029, -0.025, 0.036, -0.082, -0.012, -0.064, 0.039, 0.013,
      -0.035, -0.047, -0.045, 0.06, -0.001, 0.012, 0.048, -0.008, -0.012, 0.008, 0.027, 0.007, 0.029, -0.023, 0.044,
      0.016, -0.007,
    ];
    expect([...(await tokenise(folder, phrase)).subarray(0, 14)]).toEqual([
      262, 761, 1542, 302, 262, 9615, 7287, 262, 3915, 389, 266, 411, 1605, 1,
    ]);
    expect(error(await embedPhrase(folder, phrase), expected)).toBeLessThan(0.1);
  });

  test.each(['?!', '東京'])('refuses %s, in which it knows no word', async (phrase) => {
    await expect(tokenise(folder, phrase)).rejects.toMatchObject({ code: 'invalid-input' });
  });
});
