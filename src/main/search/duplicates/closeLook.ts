// Compares two thumbnails at four times the miniature's side, where words and faces show.
import { planesOf } from '../../features/duplicates/fingerprint.ts';
import { miniatureOf } from '../../features/duplicates/miniature.ts';
import type { Pixels } from '../../features/pixels.ts';
import { isNested } from './frame.ts';
import type { Doubt } from './judge.ts';
import { isWithin, Overlay } from './overlay.ts';

const SIDES = [128, 64];
const EDITED = { residue: 0.29, worstBlock: 4.5 };
const UNEDITED = { residue: 0.29, worstBlock: 2.5 };
const EDGE_ERROR = 0.008;

/** Each holds a kernel, made on first use. */
const overlays = new Map<number, Overlay>();

export type Question = Pick<Doubt, 'orientation' | 'frame' | 'isUnedited'>;

export function agreeCloseUp(first: Pixels, second: Pixels, { orientation, frame, isUnedited }: Question): boolean {
  // Cells smaller than a pixel of the smaller picture would only show that it is smaller.
  const shortest = Math.min(first.width, first.height, second.width, second.height);
  const side = SIDES.find((each) => shortest >= 1.5 * each) ?? SIDES[1];
  const overlay = overlays.get(side) ?? new Overlay(side);
  overlays.set(side, overlay);
  const pairing = {
    first: miniatureOf(planesOf(first, side)),
    second: miniatureOf(planesOf(second, side)),
    orientation,
  };
  const difference = overlay.compare(pairing, frame);
  return (
    difference !== undefined &&
    isWithin(difference, isUnedited ? UNEDITED : EDITED) &&
    isNested(difference.frame, EDGE_ERROR)
  );
}
