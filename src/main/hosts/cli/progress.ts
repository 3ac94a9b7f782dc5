import type { Client, EngineEvent } from '../../../shared/contract/index.ts';
import type { Status } from '../../../shared/contract/library.ts';
import { withCommas } from '../../../shared/plural.ts';
import { bar, megabytes } from './terminal.ts';

/** A log file gets a line this often, where a terminal gets one line redrawn. */
const LOG_EVERY_MS = 5000;
const BAR_WIDTH = 20;

function timeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function describeProgress({ scanning, progress }: Status): string | undefined {
  const stage = progress.find(({ paused }) => !paused) ?? progress.at(0);
  if (!stage) return scanning ? 'Looking for photos' : undefined;
  const { label, done, total, perSecond, secondsLeft, paused } = stage;
  const parts = [`${label} ${bar(done / total, BAR_WIDTH)} ${withCommas(done)}/${withCommas(total)}`];
  if (paused) parts.push('paused in the app');
  else if (secondsLeft !== null)
    parts.push(`${perSecond.toFixed(perSecond < 10 ? 1 : 0)}/s`, `${timeLeft(secondsLeft)} left`);
  return parts.join(', ');
}

async function describeEvent(engine: Client, event: EngineEvent): Promise<string | undefined> {
  if (event.type === 'task') {
    const { done, total, cancelling } = event.task;
    if (cancelling) return 'Stopping';
    return total > 0 ? `${bar(done / total, BAR_WIDTH)} ${withCommas(done)}/${withCommas(total)}` : undefined;
  }
  if (event.type === 'status') return describeProgress(event.status);
  if (event.type !== 'changed' || !event.topics.includes('models')) return undefined;
  for (const { title, state, receivedBytes, downloadBytes } of await engine.call('models.list', {})) {
    if (state === 'preparing') return `Preparing ${title}`;
    if (state !== 'downloading') continue;
    return `Getting ${title} ${bar(receivedBytes / downloadBytes, BAR_WIDTH)} ${megabytes(receivedBytes)} of ${megabytes(downloadBytes)}`;
  }
  return undefined;
}

/** Shows on standard error what the engine is busy with, until the work is done. */
export async function withProgress<Value>(engine: Client, work: () => Promise<Value>): Promise<Value> {
  const { stderr } = process;
  const redraw = (line: string) => stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
  let isWorking = true;
  let loggedAt = Date.now();

  const stop = engine.onEvent(async (event) => {
    const line = await describeEvent(engine, event).catch(() => undefined);
    if (!line || !isWorking) return;
    if (stderr.isTTY) redraw(line);
    else if (Date.now() - loggedAt >= LOG_EVERY_MS) {
      loggedAt = Date.now();
      stderr.write(`${line}\n`);
    }
  });
  try {
    return await work();
  } finally {
    isWorking = false;
    stop();
    if (stderr.isTTY) redraw('');
  }
}
