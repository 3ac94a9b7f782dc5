// Uncertainty sampling, with a penalty for asking twice about the same kind of photo.

/** How far from the boundary a photo seems once its twin has been chosen. */
const REPEAT_PENALTY = 0.2;
/** Photos further apart than this teach different things. Typical photos lie 1 apart. */
const REPEAT_DISTANCE = 0.8;

/** Picks indexes, the most telling first. `margins` are distances from the boundary, and `between` those among the photos. */
export function chooseQuestions(margins: readonly number[], between: readonly Float32Array[], count: number): number[] {
  const costs = [...margins];
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, margins.length)) {
    const next = costs.indexOf(Math.min(...costs));
    chosen.push(next);
    costs[next] = Infinity;
    for (const [index, margin] of margins.entries()) {
      const repetition = 1 - between[next][index] / REPEAT_DISTANCE;
      costs[index] = Math.max(costs[index], margin + REPEAT_PENALTY * repetition);
    }
  }
  return chosen;
}
