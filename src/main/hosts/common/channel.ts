import { type Outcome, settle, toErrorData, unwrap } from '../../../shared/errors.ts';

type Methods = Record<string, (...args: never[]) => unknown>;
type Message = { id: number; method: string; args: never[] } | { id: number; outcome: Outcome<unknown> };

interface Port {
  postMessage(message: Message): void;
  on(event: 'message', listener: (message: Message) => void): unknown;
}

export interface Channel<Remote extends Methods> {
  invoke<Name extends keyof Remote & string>(
    method: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>>;
  /** Fails every request that waits for an answer, and all later ones. */
  cut(reason: Error): void;
}

/** Lets two threads call each other's methods, with errors crossing as data. */
export function openChannel<Remote extends Methods>(port: Port, local: Methods): Channel<Remote> {
  const waiting = new Map<number, PromiseWithResolvers<Outcome<unknown>>>();
  let lastId = 0;
  let cutBy: Error | undefined;

  port.on('message', async (message) => {
    const { id } = message;
    if ('outcome' in message) return waiting.get(id)?.resolve(message.outcome);
    const outcome = await settle(() => local[message.method](...message.args));
    try {
      port.postMessage({ id, outcome });
    } catch (error) {
      // The answer cannot be cloned.
      port.postMessage({ id, outcome: { error: toErrorData(error) } });
    }
  });

  return {
    async invoke(method, ...args) {
      if (cutBy) throw cutBy;
      const id = ++lastId;
      const answer = Promise.withResolvers<Outcome<unknown>>();
      port.postMessage({ id, method, args });
      waiting.set(id, answer);
      return unwrap(await answer.promise.finally(() => waiting.delete(id))) as never;
    },
    cut(reason) {
      cutBy = reason;
      for (const answer of waiting.values()) answer.reject(reason);
    },
  };
}
