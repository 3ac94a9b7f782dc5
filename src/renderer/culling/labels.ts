import type { CommandId } from '../../shared/commands.ts';
import { COLOUR_LABELS } from '../../shared/corrections.ts';

export type LabelColour = (typeof COLOUR_LABELS)[number];

export const labelCommands = {
  Red: 'labelRed',
  Yellow: 'labelYellow',
  Green: 'labelGreen',
  Blue: 'labelBlue',
  Purple: 'labelPurple',
} as const satisfies Record<LabelColour, CommandId>;

/** Null for no label, and undefined for another program's word, such as "To do". */
export const colourOf = (label: string | null): LabelColour | null | undefined =>
  label === null ? null : COLOUR_LABELS.find((colour) => colour.toLowerCase() === label.toLowerCase());
