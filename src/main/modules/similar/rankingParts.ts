// The parts of a group query that other modules build on.
export { autoWeights } from './algorithm/ranking/autoWeights.ts';
export { Comparer } from './algorithm/ranking/candidates.ts';
export { classify, kernelOf } from './algorithm/ranking/classifier.ts';
export { diffusionOver } from './algorithm/ranking/diffusion.ts';
export { planFor } from './plan.ts';
