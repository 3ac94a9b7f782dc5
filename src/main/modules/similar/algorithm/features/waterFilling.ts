import type { Plane } from '../../../../compute/features/planes.ts';
import { allocateZeros, copyIn, scratchKernel } from '../../../../compute/scratch.ts';
import { edgesKernel } from './generated/edges.ts';

const withKernel = scratchKernel(edgesKernel);

/** The Sobel response to a step of 32 grey levels. */
const EDGE_STEEPNESS = 128;
const BINS = 7;

/** 1 where the Sobel filter finds an edge. */
export function sobelEdges({ width, height, values }: Plane): Plane {
  return withKernel((kernel) => {
    const edges = allocateZeros(kernel, values.length);
    kernel.exports.findEdges(copyIn(kernel, values), width, height, EDGE_STEEPNESS, edges);
    return { width, height, values: kernel.bytes(edges, values.length).slice() };
  });
}

export function thin({ width, height, values }: Plane): Plane {
  return withKernel((kernel) => {
    const edges = copyIn(kernel, values);
    kernel.exports.thin(edges, width, height, allocateZeros(kernel, values.length));
    return { width, height, values: kernel.bytes(edges, values.length).slice() };
  });
}

export interface FilledEdge {
  /** Water advances one pixel in a unit of time, along every branch at once. */
  time: number;
  forks: number;
}

export function fillWithWater({ width, height, values }: Plane): FilledEdge[] {
  return withKernel((kernel) => {
    const queue = kernel.allocate(4 * values.length);
    const results = kernel.allocate(4 * values.length);
    const count = kernel.exports.fillWithWater(copyIn(kernel, values), width, height, queue, results);
    const pairs = kernel.ints(results, 2 * count);
    return Array.from({ length: count }, (_, edge) => ({ time: pairs[2 * edge], forks: pairs[2 * edge + 1] }));
  });
}

/** 0 for 0, 1 for 1, 2 for 2 and 3, 3 for 4 to 7, and so on. */
const octave = (count: number) => Math.min(BINS - 1, 32 - Math.clz32(count));

/**
 * The paper's 18: the longest filling time and its fork count, the greatest fork count and its filling time, how many
 * edges fill in under 4, 8, 16, 32, 64, 128 or more, and how many fork under 1, 2, 4, 8, 16, 32 or more times.
 */
export function edgeStructure(edges: readonly FilledEdge[]): number[] {
  let longest: FilledEdge = { time: 0, forks: 0 };
  let mostForked = longest;
  const byTime = new Array<number>(BINS).fill(0);
  const byForks = new Array<number>(BINS).fill(0);
  for (const edge of edges) {
    if ((edge.time - longest.time || edge.forks - longest.forks) > 0) longest = edge;
    if ((edge.forks - mostForked.forks || edge.time - mostForked.time) > 0) mostForked = edge;
    byTime[octave(edge.time >> 2)]++;
    byForks[octave(edge.forks)]++;
  }
  return [longest.time, longest.forks, mostForked.forks, mostForked.time, ...byTime, ...byForks];
}
