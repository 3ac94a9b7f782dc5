export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function percentile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of `work` over the inputs, after one untimed run that loads what it needs. */
export async function medianMilliseconds<Input>(inputs: Input[], work: (input: Input) => unknown): Promise<number> {
  await work(inputs[0]);
  const times: number[] = [];
  for (const input of inputs) times.push(await millisecondsOf(() => work(input)));
  return median(times);
}

function cell(value: string | number | undefined): string {
  if (typeof value !== 'number') return value ?? '';
  const digits = Number.isInteger(value) || value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
  return value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** Prints Markdown, with the rows' keys as headings. */
export function printTable(title: string, rows: Record<string, string | number | undefined>[]): void {
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const lines = [headings, ...rows.map((row) => headings.map((heading) => cell(row[heading])))];
  const widths = headings.map((_, column) => Math.max(3, ...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  const table = lines.map((line) => `| ${line.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`);
  console.log(`\n${title}\n\n${table.join('\n')}`);
}
