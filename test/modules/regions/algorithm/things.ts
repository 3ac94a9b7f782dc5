import { encodeSegments, GRID, PATCHES } from '../../../../src/main/compute/embedding/segments.ts';
import { SUBJECT_LENGTH } from '../../../../src/main/compute/embedding/vector.ts';
import type { Rect } from '../../../../src/shared/contract/query.ts';
import { seededRandom } from '../../../../src/shared/random.ts';
import { WHOLE } from '../../../../src/shared/regions.ts';

/** The token of one kind of thing. Different kinds are unrelated. */
export function tokenOf(kind: number) {
  const random = seededRandom(1000 + kind);
  return Float32Array.from({ length: SUBJECT_LENGTH }, () => random() - 0.5);
}

/** The descriptor of a photo with things on a background. Each patch has its thing's token, with noise. */
export function photoOf(background: number, things: [kind: number | Float32Array, rect: Rect][] = [], noise = 0.3) {
  const random = seededRandom(background);
  const tokens = new Float32Array(PATCHES * SUBJECT_LENGTH);
  const layers = [[background, WHOLE] as const, ...things].map(([kind, rect]) => ({
    token: typeof kind === 'number' ? tokenOf(kind) : kind,
    rect,
  }));
  for (let patch = 0; patch < PATCHES; patch++) {
    const [x, y] = [((patch % GRID) + 0.5) / GRID, (Math.floor(patch / GRID) + 0.5) / GRID];
    const { token } = layers.findLast(
      ({ rect: [left, top, width, height] }) => x > left && x < left + width && y > top && y < top + height,
    )!;
    tokens.set(
      token.map((value) => value + noise * (random() - 0.5)),
      patch * SUBJECT_LENGTH,
    );
  }
  return encodeSegments(tokens);
}
