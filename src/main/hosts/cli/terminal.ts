import { toErrorData } from '../../../shared/errors.ts';
import { withCommas } from '../../../shared/plural.ts';

/** File names and captions can hold line breaks and escape sequences, which a terminal would obey. */
const printable = (line: string) =>
  line.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);

/** The program that reads the answer may end a line at these, as Node's `readline` and Python's `splitlines` do. */
const onOneLine = (json: string) =>
  json.replace(/[\u0085\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const printJson = (value: unknown) => void process.stdout.write(`${onOneLine(JSON.stringify(value ?? null))}\n`);
export const printLines = (lines: string[]) =>
  void process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
export const warn = (line: string) => void process.stderr.write(`tessera: ${printable(line)}\n`);

export const describeFailure = (error: unknown) => toErrorData(error).message.replace(/\s*\n\s*/g, ' ');

export const megabytes = (bytes: number) => `${withCommas(bytes / 1e6)} MB`;

export function bar(fraction: number, width: number): string {
  const filled = Math.round(Math.min(Math.max(fraction || 0, 0), 1) * width);
  return '█'.repeat(filled) + '░'.repeat(width - filled);
}

/** Lines up the columns. */
export function table(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => rows.reduce((max, row) => Math.max(max, row[column].length), 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}
