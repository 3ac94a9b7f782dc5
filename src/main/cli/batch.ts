import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { TesseraError } from '../../shared/errors.ts';
import { describeFailure, printJson } from './terminal.ts';

/** Trimming also takes off the byte order mark that Windows puts before the first line. */
function parseLine(line: string): string[] {
  try {
    return z.array(z.union([z.string(), z.number()]).transform(String)).parse(JSON.parse(line.trim()));
  } catch {
    throw new TesseraError('invalid-input', 'A line must be a JSON array of arguments, such as ["similar", "a.jpg"].');
  }
}

/** Answers each line before it reads the next, so that a program can hold a conversation. */
export async function runBatch(run: (args: string[]) => Promise<unknown>): Promise<void> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === '') continue;
    try {
      printJson(await run(parseLine(line)));
    } catch (error) {
      printJson({ error: describeFailure(error) });
    }
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
  }
}
