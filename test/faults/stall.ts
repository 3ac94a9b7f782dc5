import { once } from 'node:events';
import { Session } from 'node:inspector/promises';

/** Runs a piece of script on the only worker thread of this process, through the debugger. Answers once it has begun. */
export async function runOnEngineThread(script: string) {
  const session = new Session();
  session.connect();
  const attached = once(session, 'NodeWorker.attachedToWorker');
  await session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  const [{ params }] = await attached;
  const begun = new BroadcastChannel('begun');
  const message = once(begun, 'message');
  const expression = `setImmediate(() => {
    const begun = new BroadcastChannel('begun');
    begun.postMessage(0);
    begun.close();
    ${script}
  })`;
  await session.post('NodeWorker.sendMessageToWorker', {
    sessionId: params.sessionId,
    message: JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression } }),
  });
  await message;
  begun.close();
  session.disconnect();
}

/** Blocks in native code, where no thread can be terminated, until somebody opens the pipe's other end. */
export const waitOnPipe = (path: string) => `process.getBuiltinModule('fs').readFileSync(${JSON.stringify(path)})`;
