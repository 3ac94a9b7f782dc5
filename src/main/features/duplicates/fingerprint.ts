import type { Pixels } from '../pixels.ts';
import { resample } from '../resample.ts';
import { KEY_LENGTH, keyOf } from './key.ts';
import { MINIATURE_SIDE, miniatureOf, NEUTRAL, type Planes, toPlanes } from './miniature.ts';

/** The bytes that follow the key in a summary. `marks` counts the miniature's cells that show anything. */
const TRAITS = ['brightness', 'blue', 'red', 'saturation', 'isSquarish', 'isPlain', 'marks'] as const;
export type Traits = Record<(typeof TRAITS)[number], number>;
/** A checksum of the pixels ends it. */
export const CHECKSUM_AT = KEY_LENGTH + TRAITS.length;
export const SUMMARY_BYTES = CHECKSUM_AT + 4;

/** Trimming can turn such a landscape into a portrait. */
const SQUARISH = 1.25;
/** A picture with this share of its pixels within a few levels is mostly background, as a page or a screenshot is. */
const PLAIN_SHARE = 0.35;
const PLAIN_LEVELS = 8;
const PIXELS_SAMPLED = 1500;
/** In the miniature's levels. */
const FAINTEST_MARK = 4;
const MOST_GAIN = 24;

export function planesOf(pixels: Pixels, miniatureSide: number): Planes {
  const side = 2 * miniatureSide;
  return toPlanes(resample(pixels, { width: side, height: side }), pixels.height > pixels.width);
}

function isPlain({ rgb }: Pixels): boolean {
  const counts = new Uint16Array(256 + PLAIN_LEVELS);
  for (let sample = 0; sample < PIXELS_SAMPLED; sample++) {
    // The golden ratio cannot fall in step with lines of text.
    counts[rgb[3 * Math.floor((((sample * 0.6180339887) % 1) * rgb.length) / 3) + 1]]++;
  }
  let nearby = 0;
  return counts.some((count, level) => {
    nearby += count - (level < PLAIN_LEVELS ? 0 : counts[level - PLAIN_LEVELS]);
    return nearby >= PLAIN_SHARE * PIXELS_SAMPLED;
  });
}

/** A flat colour or an even gradient has none. */
function countMarks(miniature: Uint8Array): number {
  const side = MINIATURE_SIDE;
  let marks = 0;
  for (let y = 2; y < side - 2; y++) {
    for (let at = y * side + 2; at < (y + 1) * side - 2; at++) {
      const around = miniature[at - 2] + miniature[at + 2] + miniature[at - 2 * side] + miniature[at + 2 * side];
      if (Math.abs(around / 4 - miniature[at]) >= FAINTEST_MARK) marks++;
    }
  }
  return marks;
}

function meanTones({ luma, blue, red }: Planes) {
  const sums = { brightness: 0, blue: 0, red: 0, saturation: 0 };
  for (let cell = 0; cell < luma.length; cell++) {
    sums.brightness += luma[cell] / luma.length;
    sums.blue += blue[cell] / luma.length;
    sums.red += red[cell] / luma.length;
    sums.saturation += (Math.abs(blue[cell] - NEUTRAL) + Math.abs(red[cell] - NEUTRAL)) / luma.length;
  }
  return sums;
}

/** Four words at a time, since each product waits for the one before it. */
function checksumOf({ rgb }: Pixels): number {
  const view = new DataView(rgb.buffer, rgb.byteOffset, rgb.length);
  const mix = (sum: number, at: number) => Math.imul(sum ^ (sum >>> 15) ^ view.getInt32(at, true), 0x9e3779b1);
  let [a, b, c, d] = [1, 2, 3, 4];
  for (let at = 0; at + 16 <= rgb.length; at += 16) {
    a = mix(a, at);
    b = mix(b, at + 4);
    c = mix(c, at + 8);
    d = mix(d, at + 12);
  }
  return (a ^ b ^ c ^ d) >>> 0;
}

/** The summary of every photo is held in memory. A miniature is read only to check a candidate. */
export function fingerprintOf(pixels: Pixels): { summary: Uint8Array; miniature: Uint8Array } {
  const { width, height } = pixels;
  const planes = planesOf(pixels, MINIATURE_SIDE);
  const miniature = miniatureOf(planes, MOST_GAIN);
  const traits: Traits = {
    ...meanTones(planes),
    isSquarish: Number(Math.max(width, height) < SQUARISH * Math.min(width, height)),
    isPlain: Number(isPlain(pixels)),
    marks: Math.min(255, countMarks(miniature)),
  };
  const summary = new Uint8Array(SUMMARY_BYTES);
  summary.set(keyOf(planes));
  summary.set(
    TRAITS.map((name) => Math.round(traits[name])),
    KEY_LENGTH,
  );
  new DataView(summary.buffer).setUint32(CHECKSUM_AT, checksumOf(pixels));
  return { summary, miniature };
}

export const isGrey = ({ saturation }: Traits): boolean => saturation <= 1;

export function readTraits(summaries: Uint8Array, start = 0): Traits {
  const at = start + KEY_LENGTH;
  return {
    brightness: summaries[at],
    blue: summaries[at + 1],
    red: summaries[at + 2],
    saturation: summaries[at + 3],
    isSquarish: summaries[at + 4],
    isPlain: summaries[at + 5],
    marks: summaries[at + 6],
  };
}
