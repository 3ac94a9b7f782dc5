// What holds for the cover of a folded burst holds for its other frames.
import type { Input } from '../../shared/contract/index.ts';
import { withFoldedFrames } from '../culling/stacks.ts';
import { edit } from '../engine/edits.ts';

export type Changes = Omit<Input<'photos.correct'>, 'ids'>;

export const correct = (ids: number[], changes: Changes) =>
  edit('photos.correct', { ids: withFoldedFrames(ids), ...changes });

export const takeOfferedPositions = (ids: number[]) =>
  edit('photos.takeOfferedPositions', { ids: withFoldedFrames(ids) });
