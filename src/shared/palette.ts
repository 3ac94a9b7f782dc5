// The few colours that a picture is made of.
import { type ColourShare, type Oklab, type Rgb, squaredDifference, toHex, toOklab } from './colours.ts';
import { MAX_COLOURS } from './limits.ts';

/** Colours nearer than this are shades of one. */
const SAME_COLOUR = 0.11;
const MIN_SHARE = 0.015;
const ROUNDS = 4;

interface Cluster {
  rgb: Rgb;
  oklab: Oklab;
  weight: number;
}

function meanOf(members: readonly Omit<Cluster, 'oklab'>[]): Cluster {
  const weight = members.reduce((sum, member) => sum + member.weight, 0);
  const mean = (channel: number) => members.reduce((sum, own) => sum + own.rgb[channel] * own.weight, 0) / weight;
  const rgb = [mean(0), mean(1), mean(2)] as const;
  return { rgb, oklab: toOklab(...rgb), weight };
}

/** One for each occupied cell of a 16 × 16 × 16 histogram. */
function binsOf(rgba: ArrayLike<number>): Cluster[] {
  const pixels = Array.from({ length: rgba.length / 4 }, (_, pixel) => ({
    rgb: [rgba[4 * pixel], rgba[4 * pixel + 1], rgba[4 * pixel + 2]] as const,
    weight: rgba[4 * pixel + 3],
  })).filter(({ weight }) => weight > 0);
  const binOf = ([red, green, blue]: Rgb) => ((red >> 4) << 8) | ((green >> 4) << 4) | (blue >> 4);
  return [...Map.groupBy(pixels, ({ rgb }) => binOf(rgb)).values()].map(meanOf);
}

const gapsTo = (centres: readonly Cluster[], { oklab }: Cluster) =>
  centres.map((centre) => squaredDifference(centre.oklab, oklab));

/** Up to five colours, the commonest first, by k-means in Oklab. Transparent pixels do not count. */
export function paletteOf(rgba: ArrayLike<number>): ColourShare[] {
  const bins = binsOf(rgba);
  let centres: Cluster[] = [];
  // Each seed is common and far from the earlier ones, so that a small red boat has its own.
  while (centres.length < MAX_COLOURS) {
    const scores = bins.map((bin) => {
      const gap = Math.min(1, ...gapsTo(centres, bin));
      return gap < SAME_COLOUR ** 2 ? 0 : gap * Math.sqrt(bin.weight);
    });
    const best = Math.max(0, ...scores);
    if (best === 0) break;
    centres.push(bins[scores.indexOf(best)]);
  }
  for (let round = 0; round < ROUNDS; round++) {
    const members = Map.groupBy(bins, (bin) => {
      const gaps = gapsTo(centres, bin);
      return gaps.indexOf(Math.min(...gaps));
    });
    centres = [...members.values()].map(meanOf);
  }
  const total = centres.reduce((sum, { weight }) => sum + weight, 0);
  return centres
    .map(({ rgb, weight }) => ({ colour: toHex(rgb), share: weight / total }))
    .filter(({ share }) => share >= MIN_SHARE)
    .sort((a, b) => b.share - a.share);
}
