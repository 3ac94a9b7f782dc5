import { once } from 'node:events';
import { z } from 'zod';
import { TesseraError } from '../../../shared/errors.ts';
import { INTERRUPTED } from './tasks.ts';
import { describeFailure, printJson } from './terminal.ts';

/** Trimming also takes off the byte order mark that Windows puts before the first line. */
function parseLine(line: string): string[] {
  try {
    return z.array(z.union([z.string(), z.number()]).transform(String)).parse(JSON.parse(line.trim()));
  } catch {
    throw new TesseraError('invalid-input', 'A line must be a JSON array of arguments, such as ["similar", "a.jpg"].');
  }
}

/** Not `readline`, which also ends a line at U+2028 and U+2029. JSON allows those within a string. */
async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of chunks) {
    const lines = chunk.split(/[\r\n]/);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    yield* lines;
  }
  yield unfinished;
}

/** Answers each line before it reads the next, so that a program can hold a conversation. */
export async function runBatch(run: (args: string[]) => Promise<unknown>): Promise<void> {
  for await (const line of linesOf(process.stdin.setEncoding('utf8'))) {
    if (line.trim() === '') continue;
    try {
      printJson(await run(parseLine(line)));
    } catch (error) {
      printJson({ error: describeFailure(error) });
    }
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
    if (process.exitCode === INTERRUPTED) return;
  }
}
