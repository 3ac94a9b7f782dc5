/** Both ends are included. */
export interface ByteRange {
  start: number;
  end: number;
}

/**
 * The part of a file that a request asks for (RFC 9110, section 14). Undefined means all of it, which also answers
 * a malformed range, several ranges, and `If-Range`, since no validator is ever sent.
 */
export function byteRangeOf(headers: Headers, size: number): ByteRange | 'unsatisfiable' | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(headers.get('Range') ?? '') ?? [];
  if (!(first || last) || (first && last && Number(last) < Number(first)) || headers.has('If-Range')) return undefined;
  const start = first ? Number(first) : Math.max(0, size - Number(last));
  const end = first && last ? Math.min(Number(last), size - 1) : size - 1;
  return start < size ? { start, end } : 'unsatisfiable';
}
