// The entry of the command line.
import { runCommand } from './program.ts';
import { openSession } from './session.ts';
import { describeFailure, printJson, printLines, warn } from './terminal.ts';

// A reader that has seen enough, as `head` has, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') warn(describeFailure(error));
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

function fail(error: unknown): void {
  if (!process.exitCode) warn(describeFailure(error));
  // Exiting at once would cut off output that still waits in a pipe.
  process.exitCode = 1;
}

const session = openSession();
try {
  const { report, wantsJson } = await runCommand(process.argv.slice(2), session);
  if (report && wantsJson) printJson(report.json);
  else if (report) printLines(report.lines());
  // After Ctrl+C, the status says so.
  if (report?.failure && !process.exitCode) fail(new Error(report.failure));
} catch (error) {
  fail(error);
}
await session.close().catch(fail);
