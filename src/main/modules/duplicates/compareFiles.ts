// Compares two files themselves, at the resolution of the one that is said to be the copy.
import type { PixelSource } from '../../media/picture.ts';
import { develop, toPixels } from '../../media/pipeline.ts';
import { areaOf, type Size, turned } from '../../media/size.ts';
import { compareBlocks, type Processing, TILE } from './algorithm/proof/blocks.ts';
import { type Derivation, Tally } from './algorithm/proof/tally.ts';
import { type Encoding, encodingOf } from './fileEncoding.ts';
import { type IndexedFile, withIndexedPicture } from './indexedFile.ts';

interface Opened extends Encoding {
  source: PixelSource;
  /** Upright. */
  size: Size;
  bytes: number;
  type: string;
}

/** A larger picture is decoded in strips, so that two of them take some 100 MB. */
const MAX_STRIP_PIXELS = 16_500_000;
/** Where the steps are unknown, only a file that is smaller than this share has surely been compressed harder. */
const HARDER = 0.85;

/** For each EXIF orientation, the matrix that takes stored coordinates to upright ones. */
const TURNS = [
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
  [-1, 0, 0, -1],
  [1, 0, 0, -1],
  [0, 1, 1, 0],
  [0, -1, 1, 0],
  [0, -1, -1, 0],
  [0, 1, -1, 0],
];

/** The orientation that turns a picture stored as `from` to lie like one stored as `to`. */
function orientationBetween(from: number, to: number): number {
  const [[a, b, c, d], [e, f, g, h]] = [TURNS[to - 1], TURNS[from - 1]];
  const product = [a * e + c * g, a * f + c * h, b * e + d * g, b * f + d * h];
  return 1 + TURNS.findIndex((turn) => turn.every((value, at) => value === product[at]));
}

const withOpened = <Result>(file: IndexedFile, use: (opened: Opened) => Promise<Result>) =>
  withIndexedPicture(file, async (picture, { bytes, length }, type) =>
    use({ source: await picture.source(1), size: picture.size, bytes: length, type, ...encodingOf(bytes, type) }),
  );

function isSameQuality(reference: Opened, copy: Opened): boolean {
  if (reference.type !== copy.type) return false;
  if (!copy.isStated) return !reference.isStated && copy.bytes > HARDER * reference.bytes;
  return copy.steps.every((step, term) => step === reference.steps[term]);
}

/** A program that resizes either converts the colours, or passes the numbers through with or without their profile. */
function colourReadings(reference: PixelSource, copy: PixelSource): [PixelSource, PixelSource][] {
  const [ours, theirs] = [reference.profile, copy.profile];
  if (typeof ours === 'string') return [[reference, copy]];
  const numbers = (source: PixelSource): PixelSource => ({ ...source, profile: 'srgb' });
  if (typeof theirs !== 'string')
    return [ours.equals(theirs) ? [numbers(reference), numbers(copy)] : [reference, copy]];
  return [
    [reference, copy],
    [numbers(reference), copy],
  ];
}

/** In the copy's stored orientation, where its blocks lie. */
async function tallyOf(
  [reference, copy]: [PixelSource, PixelSource],
  size: Size,
  processing: Processing,
  maxPixels: number,
) {
  const { width, height } = size;
  const sources = [reference, copy].map((source) => ({
    ...source,
    orientation: orientationBetween(source.orientation, copy.orientation),
  }));
  const tally = new Tally(processing);
  const rows = TILE * Math.ceil(height / Math.ceil(areaOf(size) / maxPixels) / TILE);
  for (let top = 0; top < height && !tally.hasFailed; top += rows) {
    const strip = { left: 0, top, width, height: Math.min(rows, height - top) };
    const read = async (source: PixelSource) =>
      (await develop(source, size, (image) => toPixels(image.extract(strip)))).output;
    compareBlocks(await read(sources[0]), await read(sources[1]), processing, tally.add);
  }
  return tally;
}

/** How well `copy` is explained as `reference`, resized to its size and compressed as it is. */
export function compareFiles(
  files: { reference: IndexedFile; copy: IndexedFile },
  maxStripPixels = MAX_STRIP_PIXELS,
): Promise<Derivation> {
  return withOpened(files.reference, (reference) =>
    withOpened(files.copy, async (copy) => {
      const isSameSize = copy.size.width === reference.size.width && copy.size.height === reference.size.height;
      const resizing = isSameSize ? 'none' : areaOf(copy.size) > areaOf(reference.size) ? 'enlarged' : 'reduced';
      const stored = turned(copy.size, copy.source.orientation);
      const verdicts: Derivation[] = [];
      for (const sources of colourReadings(reference.source, copy.source)) {
        const tally = await tallyOf(sources, stored, { resizing, steps: copy.steps }, maxStripPixels);
        verdicts.unshift(tally.verdict(isSameQuality(reference, copy)));
        if (verdicts[0].isExplained) break;
      }
      const [verdict] = verdicts.sort((a, b) => Number(b.isExplained) - Number(a.isExplained) || a.residue - b.residue);
      return copy.isStated ? verdict : { ...verdict, rounding: null };
    }),
  );
}
