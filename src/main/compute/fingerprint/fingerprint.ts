import type { Pixels } from '../pixels.ts';
import { KEY_LENGTH, keyOf } from './key.ts';
import { MINIATURE_SIDE, miniatureOf, NEUTRAL, type YCbCrPlanes } from './miniature.ts';

/** The bytes that follow the key in a summary. `detailCells` counts the miniature's cells that show anything. */
const TRAITS = ['brightness', 'blue', 'red', 'saturation', 'isSquarish', 'isPlain', 'detailCells'] as const;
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
const MIN_DETAIL = 4;
const MAX_GAIN = 24;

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
function countDetailCells(miniature: Uint8Array): number {
  const side = MINIATURE_SIDE;
  let detailCells = 0;
  for (let y = 2; y < side - 2; y++) {
    for (let at = y * side + 2; at < (y + 1) * side - 2; at++) {
      const around = miniature[at - 2] + miniature[at + 2] + miniature[at - 2 * side] + miniature[at + 2 * side];
      if (Math.abs(around / 4 - miniature[at]) >= MIN_DETAIL) detailCells++;
    }
  }
  return detailCells;
}

function meanTones({ luma, blue, red }: YCbCrPlanes) {
  const mean = (plane: Float32Array) => {
    let sum = 0;
    for (let cell = 0; cell < plane.length; cell++) sum += plane[cell];
    return sum / plane.length;
  };
  const saturation = blue.map((level, cell) => Math.abs(level - NEUTRAL) + Math.abs(red[cell] - NEUTRAL));
  return { brightness: mean(luma), blue: mean(blue), red: mean(red), saturation: mean(saturation) };
}

/** Four pixels to a step, since each step waits for the one before it. */
function checksumOf({ rgb }: Pixels): number {
  const view = new DataView(rgb.buffer, rgb.byteOffset, rgb.length);
  let sum = rgb.length;
  for (let at = 0; at + 12 <= rgb.length; at += 12) {
    const mixed =
      view.getInt32(at, true) ^
      Math.imul(view.getInt32(at + 4, true), 0x85ebca6b) ^
      Math.imul(view.getInt32(at + 8, true), 0xc2b2ae35);
    sum = Math.imul(sum ^ (sum >>> 15) ^ mixed, 0x9e3779b1);
  }
  return sum >>> 0;
}

/** The summary of every photo is held in memory. A miniature is read only to check a candidate. */
export function fingerprintOf(pixels: Pixels): { summary: Uint8Array; miniature: Uint8Array } {
  const { width, height } = pixels;
  const { miniature, planes } = miniatureOf(pixels, MINIATURE_SIDE, MAX_GAIN);
  const traits: Traits = {
    ...meanTones(planes),
    isSquarish: Number(Math.max(width, height) < SQUARISH * Math.min(width, height)),
    isPlain: Number(isPlain(pixels)),
    detailCells: Math.min(255, countDetailCells(miniature)),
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
    detailCells: summaries[at + 6],
  };
}
