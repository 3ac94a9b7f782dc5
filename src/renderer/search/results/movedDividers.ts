// Dividers that the user has moved. Each holds for one question, so Back finds it again and a new example starts afresh.
import { useMemo } from 'react';
import { create } from 'zustand';
import type { Answer } from './answers.ts';

/** It stays after the same photo when others join the results, and at the same rank if that photo leaves. */
interface Position {
  good: number;
  after: number | undefined;
}

const useMoved = create<Record<string, Position | undefined>>(() => ({}));

export function moveDivider({ question, ids }: Answer, good: number): void {
  useMoved.setState({ [question]: { good, after: ids[good - 1] } });
}

export function resetDivider({ question }: Answer): void {
  useMoved.setState({ [question]: undefined });
}

function placed(answer: Answer, position: Position | undefined): Answer {
  if (!position) return answer;
  const good = answer.ids.indexOf(position.after ?? -1) + 1 || Math.min(position.good, answer.ids.length);
  return { ...answer, good, isDividerMoved: true };
}

export const withMovedDivider = (answer: Answer): Answer => placed(answer, useMoved.getState()[answer.question]);

export function useMovedDivider(answer: Answer | undefined): Answer | undefined {
  const position = useMoved((moved) => answer && moved[answer.question]);
  return useMemo(() => answer && placed(answer, position), [answer, position]);
}
