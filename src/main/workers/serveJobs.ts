import { TesseraError } from '../../shared/errors.ts';
import type { JobSet } from './jobs.ts';
import { decode, encode, type JobRequest, type Reply } from './messages.ts';

function reply(message: Reply): void {
  process.send?.(encode(message), (error: Error | null) => error && process.exit());
}

/** Makes this process a worker. It ends when its parent does, however that ends. */
export function serveJobs(jobs: JobSet): void {
  process.on('disconnect', () => process.exit());
  // Ctrl-C reaches the whole process group. The parent decides what it means.
  process.on('SIGINT', () => {});
  process.on('message', async (text) => {
    const { id, job, input } = decode<JobRequest>(text);
    try {
      const output = await jobs[job](input as never, (report) => reply({ type: 'report', id, report }));
      reply({ type: 'done', id, output });
    } catch (error) {
      const { message = String(error), code } = error as NodeJS.ErrnoException;
      reply({ type: 'failed', id, message, code, isTessera: error instanceof TesseraError });
    }
  });
  reply({ type: 'ready' });
}
