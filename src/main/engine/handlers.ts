import { type CallName, callsOf } from '../../shared/contract/index.ts';
import type { EngineContext, Handlers } from '../modules/context.ts';
import type { Module } from '../modules/module.ts';
import { modules, modulesByName } from './modules.ts';
import { ownHandlers } from './ownHandlers.ts';
import { tasksHandlers } from './tasks.ts';

type MakeHandlers =
  typeof ownHandlers | typeof tasksHandlers | Awaited<ReturnType<(typeof modules)[number]['handlers']>>;
type ModuleName = keyof typeof modulesByName;
type NamesOf<Make> = Make extends (context: EngineContext) => infer Made ? keyof Made : never;

/** A command loads only the modules that it calls. Behind a window all load at the start, so that no click waits. */
export function handlerLoader(context: EngineContext) {
  const handlers = { ...ownHandlers(context), ...tasksHandlers(context) } as Handlers<NamesOf<MakeHandlers>>;
  const unloaded = new Set(Object.keys(modulesByName) as ModuleName[]);
  /** Every call waits for every load before it, so that calls start in the order in which they came. */
  let loading: Promise<unknown> = Promise.resolve();

  function load(module: ModuleName): void {
    unloaded.delete(module);
    loading = Promise.all([loading, modulesByName[module].handlers()]).then(([, make]) =>
      Object.assign(handlers, make(context)),
    );
  }

  async function startUpkeep(): Promise<void> {
    for (const start of await Promise.all(modules.map((module: Module) => module.upkeep?.())))
      if (start) context.shared(start);
  }

  if (context.mode === 'watch') {
    loading = startUpkeep();
    for (const module of unloaded) load(module);
  }
  return {
    /** It does not compile while a call of the contract has no handler. */
    async including(name: string): Promise<Handlers<CallName>> {
      for (const module of unloaded) if (name in callsOf[module]) load(module);
      await loading;
      return handlers;
    },
    async beforeClosing(): Promise<void> {
      await loading;
      if (context.db.writes > 0) await startUpkeep();
    },
  };
}
