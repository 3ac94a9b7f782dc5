// The Δ-distance from a painted pattern: each painted cell is a node, and unpainted cells weigh nothing.
import { toOklab } from '../../../../shared/colours.ts';
import { PAINT_SIDE } from '../../../../shared/limits.ts';
import { CELLS, colourOfCell, SIDE } from '../../regions/index.ts';
import { type Layer, toCells } from './layers.ts';

/** In pixels of paint, across and down. Nobody paints in just the right place. */
const SHIFTS = [-4, -2, 0, 2, 4];
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
/** The share by which a squared distance grows for each squared pixel of shift. */
const SHIFT_COST = 0.002;
/** People paint white for anything bright and black for anything dark, so levels beyond these are alike. */
const [DARKEST, BRIGHTEST] = [32, 224];
/** How much chroma counts beside lightness, for paint of a dull and of a vivid mean chroma. Dull paint is mostly about light. */
const [DULL, VIVID] = [
  { chroma: 0.07, gain: 0.9 },
  { chroma: 0.12, gain: 2 },
];
/** A node this far off counts as half wrong. Without a ceiling, all grey would be nearer to yellow than half yellow is. */
const REACH = 0.4;

function writeOklab(into: Float32Array, at: number, red: number, green: number, blue: number): void {
  const luma = 0.299 * red + 0.587 * green + 0.114 * blue;
  const lift = Math.max(DARKEST, Math.min(BRIGHTEST, luma)) - luma;
  const colour = toOklab(red + lift, green + lift, blue + lift);
  into[at] = colour[0];
  into[at + 1] = colour[1];
  into[at + 2] = colour[2];
}

/** Blurs a row or a column of cells with the weights 1, 2, 1. */
function blurLine(planes: Float32Array, start: number, step: number): void {
  const last = start + step * (SIDE - 1);
  let [before, own] = [planes[start], planes[start]];
  for (let at = start; at < last; at += step) {
    const after = planes[at + step];
    planes[at] = (before + 2 * own + after) / 4;
    before = own;
    own = after;
  }
  planes[last] = (before + 3 * own) / 4;
}

/** Paint is coarse, and fine detail would count against a photo. */
function blur(planes: Float32Array): void {
  for (let start = 0; start < planes.length; start += CELLS) {
    for (let row = 0; row < SIDE; row++) blurLine(planes, start + row * SIDE, 1);
    for (let column = 0; column < SIDE; column++) blurLine(planes, start + column, SIDE);
  }
}

/** The sketch at one shift. */
interface Placement {
  shift: [number, number];
  cost: number;
  /** Five numbers a node: where its cell lies in a photo's colours, its own colour, and its weight. */
  nodes: Float32Array;
}

function place(layer: Layer, dx: number, dy: number): Placement {
  const cells = toCells(layer, dx, dy);
  blur(cells);
  const nodes = new Float32Array(5 * CELLS);
  let [length, total] = [0, 0];
  for (let cell = 0; cell < CELLS; cell++) {
    const cover = cells[3 * CELLS + cell];
    if (cover === 0) continue;
    nodes[length] = 3 * cell;
    writeOklab(nodes, length + 1, cells[cell] / cover, cells[CELLS + cell] / cover, cells[2 * CELLS + cell] / cover);
    // At the edge of the paint, the blurred photo also shows what was left unpainted.
    nodes[length + 4] = cells[4 * CELLS + cell] * cover;
    total += nodes[length + 4];
    length += 5;
  }
  const kept = new Float32Array(length);
  let [size, sum] = [0, 0];
  for (let at = 0; at < length; at += 5) {
    // Nodes that hardly count are not worth their time.
    if (nodes[at + 4] < (0.25 * total) / (length / 5)) continue;
    kept.set(nodes.subarray(at, at + 5), size);
    sum += nodes[at + 4];
    size += 5;
  }
  for (let at = 4; at < size; at += 5) kept[at] /= sum;
  const cost = 1 + SHIFT_COST * (dx * dx + dy * dy);
  return { shift: [dx / PAINT_SIDE, dy / PAINT_SIDE], cost, nodes: kept.subarray(0, size) };
}

function chromaGain({ nodes }: Placement): number {
  let chroma = 0;
  for (let at = 0; at < nodes.length; at += 5) chroma += nodes[at + 4] * Math.hypot(nodes[at + 2], nodes[at + 3]);
  const vividness = Math.max(0, Math.min(1, (chroma - DULL.chroma) / (VIVID.chroma - DULL.chroma)));
  return DULL.gain + vividness * (VIVID.gain - DULL.gain);
}

/** The weighted sum over the nodes. It stops early once that has passed `limit`. */
function sumOver({ nodes, cost }: Placement, colours: Float32Array, gain: number, limit: number): number {
  let sum = 0;
  for (let at = 0; at < nodes.length && sum * cost < limit; at += 5) {
    const cell = nodes[at] | 0;
    const lightness = colours[cell] - nodes[at + 1];
    const a = colours[cell + 1] - nodes[at + 2];
    const b = colours[cell + 2] - nodes[at + 3];
    const squared = lightness * lightness + gain * gain * (a * a + b * b);
    sum += (nodes[at + 4] * squared) / (squared + REACH * REACH);
  }
  // Paint at the very edge can be shifted off the canvas.
  return nodes.length > 0 ? sum * cost : Infinity;
}

/** Gives a mosaic's distance, from 0 to 1, at the shift of the paint that fits it best. */
export function sketchMeasurer(layer: Layer): (mosaic: Uint8Array) => { distance: number; shift: [number, number] } {
  const placements = SHIFTS.map((dy) => SHIFTS.map((dx) => place(layer, dx, dy)));
  const unshifted = SHIFTS.indexOf(0);
  const gain = chromaGain(placements[unshifted][unshifted]);
  const [planes, colours] = [new Float32Array(3 * CELLS), new Float32Array(3 * CELLS)];

  return (mosaic) => {
    planes.set(mosaic);
    blur(planes);
    for (let cell = 0; cell < CELLS; cell++) {
      const rgb = colourOfCell(planes[cell], planes[CELLS + cell], planes[2 * CELLS + cell]);
      writeOklab(colours, 3 * cell, rgb[0], rgb[1], rgb[2]);
    }
    let [row, column] = [unshifted, unshifted];
    let least = sumOver(placements[row][column], colours, gain, Infinity);
    // Coordinate descent: down, across and down again. Each way is tried for as long as it helps.
    for (const [down, across] of STEPS) {
      for (
        let next = placements[row + down]?.[column + across];
        next;
        next = placements[row + down]?.[column + across]
      ) {
        const sum = sumOver(next, colours, gain, least);
        if (sum >= least) break;
        [least, row, column] = [sum, row + down, column + across];
      }
    }
    return { distance: Math.sqrt(least), shift: placements[row][column].shift };
  };
}
