import { type ErrorCode, TesseraError } from './errors.ts';

type Methods = Record<string, (...args: never[]) => unknown>;

/** An error as data. Unlike `ErrorData`, it keeps a system error's code, such as `ENOENT`, for the caller to act on. */
type SentError = { message: string; code?: string; isTessera: boolean };

/** A request without an `id` gets no answer. */
export type Message =
  { id?: number; method: string; args: never[] } | { id: number; value: unknown } | { id: number; error: SentError };

export interface Port {
  postMessage(message: Message): void;
  on(event: 'message', listener: (message: Message) => void): unknown;
}

export interface Channel<Remote extends Methods> {
  invoke<Name extends keyof Remote & string>(
    method: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>>;
  /** Calls a method without waiting for an answer, as for an event or progress. */
  notify<Name extends keyof Remote & string>(method: Name, ...args: Parameters<Remote[Name]>): void;
  /** Fails every request that waits for an answer, and all later ones. */
  cut(reason: Error): void;
}

function toSentError(error: unknown): SentError {
  const { message = String(error), code } = Object(error) as Partial<SentError>;
  return { message, code, isTessera: error instanceof TesseraError };
}

function toError({ message, code, isTessera }: SentError): Error {
  return isTessera ? new TesseraError(code as ErrorCode, message) : Object.assign(new Error(message), { code });
}

/** Lets two threads or processes call each other's methods. */
export function openChannel<Remote extends Methods>(port: Port, local: Methods): Channel<Remote> {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  let lastId = 0;
  let cutBy: Error | undefined;

  port.on('message', async (message) => {
    if ('error' in message) return waiting.get(message.id)?.reject(toError(message.error));
    if (!('method' in message)) return waiting.get(message.id)?.resolve(message.value);
    const { id, method, args } = message;
    if (id === undefined) return local[method](...args);
    try {
      // Sending fails too, if the answer cannot be serialised.
      port.postMessage({ id, value: await local[method](...args) });
    } catch (error) {
      port.postMessage({ id, error: toSentError(error) });
    }
  });

  return {
    async invoke(method, ...args) {
      if (cutBy) throw cutBy;
      const id = ++lastId;
      const answer = Promise.withResolvers();
      port.postMessage({ id, method, args });
      waiting.set(id, answer);
      return (await answer.promise.finally(() => waiting.delete(id))) as never;
    },
    notify: (method, ...args) => port.postMessage({ method, args }),
    cut(reason) {
      cutBy = reason;
      for (const answer of waiting.values()) answer.reject(reason);
    },
  };
}
