import { type CallName, contract } from '../../shared/contract/index.ts';
import { TesseraError } from '../../shared/errors.ts';
import type { Handlers } from './context.ts';

/** Checks a call against the contract, whoever sent it, and has its handler answer. */
export function dispatch(handlers: Handlers<CallName>, name: string, input: unknown): unknown {
  if (!Object.hasOwn(contract, name)) throw new TesseraError('invalid-input', `There is no call named “${name}”.`);
  const checked = contract[name as CallName].input.safeParse(input);
  if (!checked.success) {
    const [{ path, message }] = checked.error.issues;
    throw new TesseraError('invalid-input', path.length > 0 ? `${path.join('.')}: ${message}` : message);
  }
  return handlers[name as CallName](checked.data as never);
}
