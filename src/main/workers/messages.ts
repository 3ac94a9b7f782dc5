// Electron's V8 is newer than a worker's, so their own serialisations differ. Messages are JSON with bytes in base64.

export type JobRequest = { id: number; job: string; input: unknown };

export type Reply =
  | { type: 'ready' }
  | { type: 'report'; id: number; report: unknown }
  | { type: 'done'; id: number; output: unknown }
  | { type: 'failed'; id: number; message: string; code?: string; isTessera: boolean };

export function encode(message: JobRequest | Reply): string {
  return JSON.stringify(message, function (this: Record<string, unknown>, key, value) {
    const original = this[key];
    if (!(original instanceof Uint8Array)) return value;
    return { $bytes: Buffer.from(original.buffer, original.byteOffset, original.length).toString('base64') };
  });
}

export function decode<Message extends JobRequest | Reply>(text: unknown): Message {
  return JSON.parse(String(text), (_, value) =>
    typeof value?.$bytes === 'string' ? new Uint8Array(Buffer.from(value.$bytes, 'base64')) : value,
  );
}
