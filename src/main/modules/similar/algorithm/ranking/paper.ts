import { meanOf } from '../../../../compute/groups.ts';
import { rangeWeights } from '../../../../compute/rangeWeights.ts';
import type { Probe } from '../../../../compute/vectors/probe.ts';
import { scan } from './scan.ts';
import { exampleValues, featuresOn, type Ranker, type Space, scaledExamples, scalesOf } from './space.ts';

/** Step 4: D(I, q) = Σ |I - q| × w / Σw, where q is the mean of the positives. */
function dynamicDistance(space: Space, weights: Float64Array): Probe {
  const query = meanOf(exampleValues(space).positive);
  return { query, weights: scalesOf(space).map((scale, feature) => scale * weights[feature]), power: 1 };
}

/** The paper's matching algorithm, as printed. */
export const rankByPaper: Ranker = (request) => {
  const { spaces, off } = request;
  const ranges = spaces.map((space) => {
    const weigh = () => rangeWeights(scaledExamples(space), featuresOn(space.schema, off));
    const { positive, negative, neutral } = space.examples;
    // One example has no range, so its weights are the same whichever it is.
    return positive.length + negative.length + neutral.length === 1
      ? space.store.memoise(`no ranges ${off}`, weigh)
      : weigh();
  });
  const probes = spaces.map((space, index) => dynamicDistance(space, ranges[index].weights));
  return {
    ...scan(request, probes),
    spaceWeights: ranges.map(({ weights, cancelled }) => ({ contributions: weights, cancelled })),
  };
};
