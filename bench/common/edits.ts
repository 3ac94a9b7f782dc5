// The edits that make a copy of a photo.
import sharp, { type Sharp } from 'sharp';
import { type Random, sample } from '../../src/shared/random.ts';

interface Step {
  image: Sharp;
  width: number;
  height: number;
  random: Random;
}

const MAX_TRIMMED = 0.08;

/** `shares` are taken off the left, top, right and bottom. */
function trim({ image, width, height }: Step, shares: number[]): Sharp {
  const [left, top, right, bottom] = shares.map((share, edge) => Math.round(share * (edge % 2 ? height : width)));
  return image.extract({ left, top, width: width - left - right, height: height - top - bottom });
}

const EDITS = {
  resized: ({ image, width, random }) => image.resize(Math.ceil(width * (0.3 + 0.5 * random()))),
  'JPEG 30': ({ image }) => image,
  turned: ({ image, random }) => image.rotate(90 * (1 + Math.floor(3 * random()))),
  mirrored: ({ image }) => image.flop(),
  brightened({ image, random }) {
    const brightness = 1.1 + 0.2 * random();
    return random() < 0.5 ? image.modulate({ brightness }) : image.linear(brightness, 0);
  },
  // Programs weigh the colours differently: in linear light, or as television does.
  grey: ({ image, random }) =>
    random() < 0.5
      ? image.greyscale()
      : image.recomb([
          [0.299, 0.587, 0.114],
          [0.299, 0.587, 0.114],
          [0.299, 0.587, 0.114],
        ]),
  trimmed: (step) =>
    trim(
      step,
      Array.from({ length: 4 }, () => MAX_TRIMMED * step.random()),
    ),
  'trimmed 8% all round': (step) => trim(step, Array(4).fill(MAX_TRIMMED)),
  'trimmed 8% at a corner': (step) => trim(step, [MAX_TRIMMED, MAX_TRIMMED, 0, 0]),
} satisfies Record<string, (step: Step) => Sharp>;

export type Edit = keyof typeof EDITS;
export const edits = Object.keys(EDITS) as Edit[];

/** Three edits at once, of which at most one trims. */
export function combinedEdits(random: Random): Edit[] {
  return sample(
    edits.filter((edit) => !edit.includes('8%')),
    3,
    random,
  );
}

/** A JPEG without metadata, so that nothing but its pixels ties it to the original. */
export async function editedCopy(original: string | Buffer, chosen: Edit[], random: Random): Promise<Buffer> {
  let image = sharp(original).autoOrient().flatten({ background: 'white' });
  let { width, height } = (await image.metadata()).autoOrient;
  for (const edit of chosen) {
    // sharp orders the steps of one pipeline by its own rules.
    const { data, info } = await EDITS[edit]({ image, width, height, random })
      .raw()
      .toBuffer({ resolveWithObject: true });
    ({ width, height } = info);
    image = sharp(data, { raw: { width, height, channels: info.channels } });
  }
  return image.jpeg({ quality: chosen.includes('JPEG 30') ? 30 : 85 }).toBuffer();
}
