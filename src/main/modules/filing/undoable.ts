// Gives each operation on files its step in the history.
import { basename } from 'node:path';
import type { Filed } from '../../../shared/contract/filing.ts';
import type { Change } from '../../../shared/contract/organise.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/plural.ts';
import { REVERSAL_TASK } from '../../../shared/reversalTask.ts';
import type { FileEdit } from '../../library/history.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import { whileMoving } from './journalled.ts';

type Operation = (task: RunningTask) => Promise<Outcome>;

export interface Outcome extends Filed {
  /** Takes back what was changed. */
  reverse?: Operation;
  /** Does what an undo has had to leave. */
  rest?: Operation;
}

/** Trying again would not help, and the step must not stand in the way of earlier ones. */
const isFinal = (error: unknown) =>
  error instanceof TesseraError && ['not-found', 'invalid-input'].includes(error.code);

function problemOf({ failures, changed }: Outcome, hasStopped: boolean): TesseraError | undefined {
  const [first] = failures;
  if (!first) return hasStopped ? new TesseraError('conflict', 'Stopped before the end.') : undefined;
  const others = failures.length > 1 ? ` and ${counted(failures.length - 1, 'other file')}` : '';
  const rest = changed > 0 ? ' The rest was.' : '';
  return new TesseraError(
    'conflict',
    `“${basename(first.path)}”${others} could not be moved back. ${first.reason}${rest}`,
  );
}

/** An undo can take as long as the move did, so it runs as a task too. */
function editOf(context: EngineContext, change: Change, operation: Operation): FileEdit {
  const reverse = async (task: RunningTask) => {
    const outcome = await whileMoving(context, task.signal, () => operation(task));
    const isUndone = outcome.changed > 0 && outcome.reverse;
    const hasStopped = task.signal.aborted && (outcome.rest !== undefined || !isUndone);
    const rest = outcome.rest ?? (hasStopped ? operation : undefined);
    return {
      opposite: isUndone ? editOf(context, change, isUndone) : undefined,
      rest: rest && editOf(context, change, rest),
      problem: problemOf(outcome, hasStopped),
    };
  };
  return {
    ...change,
    reverse: () =>
      context.runTask(REVERSAL_TASK, reverse).catch((problem) => {
        if (isFinal(problem)) return { problem };
        throw problem;
      }),
  };
}

/** Runs an operation that the user asked for, and answers without what is only the history's. */
export function undoably<Result extends Outcome>(
  context: EngineContext,
  task: RunningTask,
  operation: () => Promise<Result>,
): Promise<Omit<Result, 'reverse' | 'rest'>> {
  return context.history.editFiles(async () => {
    const { reverse, rest: _, ...answer } = await whileMoving(context, task.signal, operation);
    const { changed, label } = answer;
    return { answer, edit: changed > 0 && reverse ? editOf(context, { changed, label }, reverse) : undefined };
  });
}
