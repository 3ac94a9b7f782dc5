// The entry of the thread that runs the engine behind a window.
import { type MessagePort, parentPort } from 'node:worker_threads';
import type { CallName, EngineEvent } from '../../shared/contract/index.ts';
import type { PictureKind } from '../../shared/pictures.ts';
import { type Engine, openEngine } from '../engine/engine.ts';
import { openChannel } from './channel.ts';

export type HostMethods = { emit(event: EngineEvent): void; trash(path: string): Promise<void> | undefined };
export type ThreadMethods = typeof methods;

let engine: Engine;

const methods = {
  open({ hostHasTrash, ...options }: { libraryFolder: string; nodePath?: string; hostHasTrash: boolean }): void {
    const trash = hostHasTrash ? (path: string) => host.invoke('trash', path) : undefined;
    engine = openEngine({ ...options, mode: 'watch', trash });
    engine.onEvent((event) => void host.invoke('emit', event));
  },
  // The engine checks the name and the input itself.
  call: (name: CallName, input: unknown): Promise<unknown> => engine.call(name, input as never),
  picture: (kind: PictureKind, id: string) => engine.picture(kind, id),
  close: () => engine.close(),
};

const host = openChannel<HostMethods>(parentPort as MessagePort, methods);
