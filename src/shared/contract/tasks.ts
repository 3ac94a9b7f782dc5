import { takes, taskId } from './call.ts';

/** A call that the contract declares as a task, while it runs. */
export interface Task {
  id: string;
  /** The call's name. */
  call: string;
  done: number;
  /** 0 until it is known. */
  total: number;
  cancelling: boolean;
}

export const tasksCalls = {
  /** Those of this engine, oldest first. `task` events follow their progress. */
  'tasks.list': takes({}).gives<Task[]>().acts(),
  /** The step under way is finished first. A task that has ended is left as it is. */
  'tasks.cancel': takes({ id: taskId }).gives<void>().acts(),
  /** Answers or fails as the task's own call does, also shortly after its end, for a caller that lost that call. */
  'tasks.wait': takes({ id: taskId }).gives<unknown>().acts(),
};
