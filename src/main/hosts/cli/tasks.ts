import { randomUUID } from 'node:crypto';
import type { Client, Input, Output, TaskName } from '../../../shared/contract/index.ts';
import { withProgress } from './progress.ts';
import { warn } from './terminal.ts';

/** What a shell reports for a program that Ctrl+C has ended. */
export const INTERRUPTED = 130;
/** The launcher passes the signal on, so one press can arrive twice. */
const SAME_PRESS_MS = 1000;

/** Shows the task's progress. Ctrl+C cancels it, and the command reports what was done; a second one ends it at once. */
export async function runTask<Name extends TaskName>(
  engine: Client,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const taskId = randomUUID();
  let pressedAt: number | undefined;
  function interrupt(): void {
    pressedAt ??= performance.now();
    if (performance.now() - pressedAt > SAME_PRESS_MS) process.exit(INTERRUPTED);
    void engine.call('tasks.cancel', { id: taskId }).catch(() => {});
  }
  process.on('SIGINT', interrupt);
  try {
    const answer = await withProgress(engine, () => engine.call(name, { ...input, taskId }));
    if (answer.cancelled) warn('Stopped before the end.');
    return answer;
  } finally {
    if (pressedAt === undefined) process.off('SIGINT', interrupt);
    else process.exitCode = INTERRUPTED;
  }
}
