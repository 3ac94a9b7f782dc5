import type { Exposure } from '../../shared/contract/browse.ts';

const rounded = (value: number) => Number(value.toFixed(1));

/** The settings that the file states, as photographers write them. */
export const exposureParts = ({ iso, focalLength, fNumber, seconds }: Exposure): string[] =>
  [
    iso && `ISO ${iso}`,
    focalLength && `${rounded(focalLength)} mm`,
    fNumber && `ƒ/${rounded(fNumber)}`,
    seconds && (seconds < 0.3 ? `1/${Math.round(1 / seconds)} s` : `${rounded(seconds)} s`),
  ].flatMap((part) => part || []);
