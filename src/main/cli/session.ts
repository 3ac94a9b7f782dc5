import type { Engine } from '../engine/engine.ts';

/** The libraries that one run has opened. A batch keeps them, and their indexes, from line to line. */
export interface Session {
  engine(libraryFolder: string): Promise<Engine>;
  close(): Promise<void>;
}

export function openSession(): Session {
  const engines = new Map<string, Engine>();
  return {
    async engine(libraryFolder) {
      const { openEngine } = await import('../engine/engine.ts');
      const engine = engines.get(libraryFolder) ?? openEngine({ libraryFolder, mode: 'once' });
      engines.set(libraryFolder, engine);
      return engine;
    },
    async close() {
      for (const engine of engines.values()) await engine.close();
    },
  };
}
