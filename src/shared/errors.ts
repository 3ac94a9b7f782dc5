export type ErrorCode =
  | 'invalid-input'
  | 'not-found'
  | 'unreadable'
  | 'offline'
  | 'too-large'
  | 'no-positive'
  | 'region-too-small'
  | 'model-missing'
  | 'decoder-missing'
  | 'download-failed'
  | 'newer-library'
  | 'damaged-library'
  | 'disk-full'
  | 'read-only'
  | 'conflict'
  | 'engine-stopped'
  | 'internal';

/** An error as it crosses between processes, which would drop an Error's own fields. */
export interface ErrorData {
  code: ErrorCode;
  /** Fit to show: what happened, and what to do. */
  message: string;
}

export type Outcome<Value> = { value: Value } | { error: ErrorData };

export class TesseraError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function toErrorData(error: unknown): ErrorData {
  if (error instanceof TesseraError) return { code: error.code, message: error.message };
  const code = String((error as { code?: unknown } | null)?.code);
  if (code === 'ENOSPC' || code === 'SQLITE_FULL') {
    return { code: 'disk-full', message: 'The disk is full. Free some space, then try again.' };
  }
  if (code === 'EROFS' || code.startsWith('SQLITE_READONLY')) {
    return { code: 'read-only', message: 'The drive or file is read-only, so nothing was changed.' };
  }
  if (code.startsWith('SQLITE_BUSY')) {
    return { code: 'conflict', message: 'The library is busy with other work, so nothing was changed. Try again.' };
  }
  return { code: 'internal', message: error instanceof Error ? error.message : String(error) };
}

export async function toOutcome<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { error: toErrorData(error) };
  }
}

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if ('error' in outcome) throw new TesseraError(outcome.error.code, outcome.error.message);
  return outcome.value;
}
