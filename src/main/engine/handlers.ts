import type { CallName } from '../../shared/contract/index.ts';
import type { EngineContext, Handlers } from '../modules/context.ts';
import { modules } from './modules.ts';
import { ownHandlers } from './ownHandlers.ts';
import { tasksHandlers } from './tasks.ts';

type MakeHandlers =
  typeof ownHandlers | typeof tasksHandlers | Awaited<ReturnType<(typeof modules)[number]['handlers']>>;
type NamesOf<Make> = Make extends (context: EngineContext) => infer Made ? keyof Made : never;

/** It does not compile while a call of the contract has no handler. */
export async function loadHandlers(context: EngineContext): Promise<Handlers<CallName>> {
  const makers: MakeHandlers[] = [
    ownHandlers,
    tasksHandlers,
    ...(await Promise.all(modules.map((module) => module.handlers()))),
  ];
  const handlers: Handlers<NamesOf<MakeHandlers>> = Object.assign({}, ...makers.map((make) => make(context)));
  return handlers;
}
