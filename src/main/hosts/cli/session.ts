import type { Engine } from '../../engine/engine.ts';
import { warn } from './terminal.ts';

/** The libraries that one run has opened. A batch keeps them, and their indexes, from line to line. */
export interface Session {
  engine(libraryFolder: string): Promise<Engine>;
  close(): Promise<void>;
}

async function open(libraryFolder: string): Promise<Engine> {
  const { openEngine } = await import('../../engine/engine.ts');
  const engine = openEngine({ libraryFolder, mode: 'once' });
  engine.onEvent((event) => event.type === 'notice' && warn(event.message));
  return engine;
}

/** Otherwise a command on the empty library that replaced a damaged one would just find nothing. */
async function warnOfRecovery(engine: Engine): Promise<void> {
  const recovery = await engine.call('recovery.get', {});
  if (!recovery) return;
  const restore = recovery.backup
    ? `"tessera backup restore ${recovery.backup.name}" brings back the last backup`
    : 'There is no backup';
  warn(
    `The library's database was ${recovery.setAsideAs ? `damaged, and is set aside as ${recovery.setAsideAs}` : 'missing'}. ${restore}; "tessera backup decline" goes on without one.`,
  );
}

export function openSession(): Session {
  const engines = new Map<string, Engine>();
  return {
    async engine(libraryFolder) {
      const engine = engines.get(libraryFolder) ?? (await open(libraryFolder));
      engines.set(libraryFolder, engine);
      return engine;
    },
    async close() {
      await Promise.all(engines.values().map((engine) => warnOfRecovery(engine).finally(() => engine.close())));
    },
  };
}
