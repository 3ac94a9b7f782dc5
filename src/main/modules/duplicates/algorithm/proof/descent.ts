// Which of two files was made from the other, by how well each explains the other.
import type { Derivation } from './tally.ts';

/** `down` explains the lesser file by the greater, and `up` the greater by the lesser. */
export interface BothWays {
  down: Derivation;
  up: Derivation;
}

/** A true source has detail that its reduction cannot bring back, which leaves several times more unexplained. */
const ENLARGED = { ratio: 1.7, residue: 0.2 };
/** Rounding leaves errors of about a quarter of a step. Smaller ones mean that the other file was made from this one. */
const MAX_SOURCE_ROUNDING = 0.17;
const UNKNOWN_ROUNDING = 0.19;
const ALIKE = 0.015;
const CLEARLY_FINER = 0.08;

const roundingsOf = ({ down, up }: BothWays) => [down, up].map(({ rounding }) => rounding ?? UNKNOWN_ROUNDING);

/** Whether the file with more pixels has nothing to show for them. */
export function isEnlargement({ down, up }: BothWays): boolean {
  if (up.isExplained) return true;
  return up.residue < ENLARGED.ratio * down.residue && (down.isExplained || up.residue < ENLARGED.residue);
}

/** For two files of one size: whether the lesser came first. Where the rounding errors show neither as the source, the finer did. */
export function isLesserTheSource(ways: BothWays): boolean {
  const { down, up } = ways;
  if (!up.isExplained || !down.isExplained) return up.isExplained;
  const [lesser, greater] = roundingsOf(ways);
  if (Math.abs(lesser - greater) < ALIKE) return false;
  return Math.min(lesser, greater) < MAX_SOURCE_ROUNDING ? lesser < greater : lesser > greater;
}

/** For two files of one size: whether the pixels leave open which came first, as after an edit or at nearly one quality. */
export function isInDoubt(ways: BothWays): boolean {
  if (ways.down.isExplained !== ways.up.isExplained) return false;
  const [lesser, greater] = roundingsOf(ways);
  return (
    !ways.down.isExplained ||
    (Math.min(lesser, greater) >= MAX_SOURCE_ROUNDING && Math.abs(lesser - greater) < CLEARLY_FINER)
  );
}
