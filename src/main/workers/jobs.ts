/** Runs in a worker. `report` sends something back before the job ends, such as progress. */
type Job = (input: never, report: (report?: unknown) => void) => unknown;

export type JobSet = Record<string, Job>;

/** All that a worker can do. Each file of jobs adds its own to this interface, so no layer imports the one above it. */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging.
export interface Jobs {}
