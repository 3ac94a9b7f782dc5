import { spreadOver } from './spread.ts';

const SAMPLE_SIZE = 12;

/** A few photos that stand for a pile, from the most typical to the least. */
export const sampleOfPile = (ids: readonly number[]): number[] => spreadOver(ids, SAMPLE_SIZE);
