// Follows the engine's tasks.
import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { Task } from '../../shared/contract/tasks.ts';
import { engine } from './client.ts';

const useTasks = create<Record<string, Task | undefined>>(() => ({}));

export const noteTask = (task: Task) => useTasks.setState({ [task.id]: task });

engine.onEvent((event) => event.type === 'task' && noteTask(event.task));

/** A task's progress, and the way to stop it. */
export function useTask(id: string) {
  const task = useTasks((tasks) => tasks[id]);
  const [isStopped, setStopped] = useState(false);
  const hasBegun = task !== undefined;
  // Sent sooner, the cancel could overtake the task's own call.
  useEffect(() => {
    if (isStopped && hasBegun) engine.call('tasks.cancel', { id }).catch(() => {});
  }, [id, isStopped, hasBegun]);
  const { done = 0, total = 0, cancelling = false } = task ?? {};
  return { done, total, isStopping: isStopped || cancelling, stop: () => setStopped(true) };
}
