// The entry of the thread that runs the engine behind a window.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { openChannel } from '../../../shared/channel.ts';
import type { CallName, EngineEvent } from '../../../shared/contract/index.ts';
import type { PictureKind } from '../../../shared/pictures.ts';
import { type Engine, openEngine } from '../../engine/engine.ts';
import { CHECK_EVERY_MS, type Vitals } from './vitals.ts';

export type HostMethods = { emit(event: EngineEvent): void; trash(path: string): Promise<void> | undefined };
export type ThreadMethods = typeof methods;

export interface ThreadOptions {
  libraryFolder: string;
  nodePath?: string;
  hostHasTrash: boolean;
  lockHolder: Int32Array;
  vitals: Vitals;
}

// A stray rejection leaves no transaction open, so it is not worth the calls under way and the undo history.
process.on('unhandledRejection', (error) => console.error(error));

let engine: Engine;

const methods = {
  open({ hostHasTrash, vitals, ...options }: ThreadOptions): void {
    const trash = hostHasTrash ? (path: string) => host.invoke('trash', path) : undefined;
    const onStatement = () => void Atomics.add(vitals.statements, 0, 1);
    engine = openEngine({ ...options, mode: 'watch', trash, onStatement });
    setInterval(() => Atomics.add(vitals.turns, 0, 1), CHECK_EVERY_MS).unref();
    engine.onEvent((event) => host.notify('emit', event));
  },
  // The engine checks the name and the input itself.
  call: (name: CallName, input: unknown): Promise<unknown> => engine.call(name, input as never),
  picture: (kind: PictureKind, id: string) => engine.picture(kind, id),
  close: () => engine.close(),
};

const host = openChannel<HostMethods>(parentPort as MessagePort, methods);
