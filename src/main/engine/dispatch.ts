import { z } from 'zod';
import { type CallName, contract } from '../../shared/contract/index.ts';
import { TesseraError } from '../../shared/errors.ts';
import type { EngineContext, Handlers, RunningTask } from '../modules/context.ts';
import { tasksOf } from './tasks.ts';

/** Zod's generated checks are several times faster. Each is made when its call is first used. */
const compiled = new Map<string, z.ZodType>();

function schemaOf(name: CallName): z.ZodType {
  const schema = compiled.get(name) ?? z.compile<z.ZodType>(contract[name].input);
  compiled.set(name, schema);
  return schema;
}

/** Checks a call against the contract, whoever sent it, and has its handler answer. */
export function dispatch(context: EngineContext, handlers: Handlers<CallName>, name: string, input: unknown): unknown {
  if (!Object.hasOwn(contract, name)) throw new TesseraError('invalid-input', `There is no call named “${name}”.`);
  const { changesFiles, isTask } = contract[name as CallName].traits;
  if (changesFiles) context.db.assertWritable();
  const checked = schemaOf(name as CallName).safeParse(input);
  if (!checked.success) {
    const [{ path, message }] = checked.error.issues;
    throw new TesseraError('invalid-input', path.length > 0 ? `${path.join('.')}: ${message}` : message);
  }
  const handler = handlers[name as CallName] as (input: unknown, task?: RunningTask) => unknown;
  if (!isTask) return handler(checked.data);
  const { taskId } = checked.data as { taskId?: string };
  return context.shared(tasksOf).run(name, taskId, (task) => handler(checked.data, task));
}
