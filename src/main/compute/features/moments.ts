/** The mean, the standard deviation and the cube root of the third central moment, from the share of each level. */
export function colourMoments(levels: Float64Array): [number, number, number] {
  let mean = 0;
  for (let level = 0; level < levels.length; level++) mean += level * levels[level];
  let second = 0;
  let third = 0;
  for (let level = 0; level < levels.length; level++) {
    const deviation = level - mean;
    second += deviation * deviation * levels[level];
    third += deviation * deviation * deviation * levels[level];
  }
  return [mean, Math.sqrt(second), Math.cbrt(third)];
}
