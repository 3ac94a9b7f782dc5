// Electron's V8 is newer than a worker's, so their own serialisations differ. Messages are JSON with bytes in base64.
import type { Message, Port } from '../../shared/channel.ts';

/** Either end of a child process's IPC. */
interface Ipc {
  send?(text: string, onSent: (error: Error | null) => void): unknown;
  on(event: 'message', listener: (text: unknown) => void): unknown;
}

function encode(message: Message): string {
  return JSON.stringify(message, function (this: Record<string, unknown>, key, value) {
    const original = this[key];
    if (!(original instanceof Uint8Array)) return value;
    return { $bytes: Buffer.from(original.buffer, original.byteOffset, original.length).toString('base64') };
  });
}

function decode(text: unknown): Message {
  return JSON.parse(String(text), (_, value) =>
    typeof value?.$bytes === 'string' ? new Uint8Array(Buffer.from(value.$bytes, 'base64')) : value,
  );
}

/** `onLost` is called when a message cannot be sent because the other process has gone. */
export function jsonPort(ipc: Ipc, onLost?: () => void): Port {
  return {
    postMessage: (message) => void ipc.send?.(encode(message), (error) => error && onLost?.()),
    on: (event, listener) => ipc.on(event, (text) => listener(decode(text))),
  };
}
