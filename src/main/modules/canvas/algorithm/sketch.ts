// The Δ-distance from a painted pattern: each painted cell is a node, and unpainted cells weigh nothing.
import { toOklab } from '../../../../shared/colours.ts';
import { PAINT_SIDE } from '../../../../shared/limits.ts';
import { CELLS, colourOfCell, SIDE } from '../../regions/index.ts';
import { type Layer, toCells } from './layers.ts';

/** In pixels of paint, across and down. Nobody paints in just the right place. */
const SHIFTS = [0, -2, 2, -4, 4];
/** The share by which a squared distance grows for each squared pixel of shift. */
const SHIFT_COST = 0.002;
/** People paint white for anything bright and black for anything dark, so levels beyond these are alike. */
const [DARKEST, BRIGHTEST] = [32, 224];
const CHROMA_GAIN = 1.2;
/** A node this far off counts as half wrong. Without a ceiling, all grey would be nearer to yellow than half yellow is. */
const REACH = 0.25;

const clip = (level: number) => Math.max(DARKEST, Math.min(BRIGHTEST, level));

function writeOklab(into: Float32Array, at: number, red: number, green: number, blue: number): void {
  const colour = toOklab(clip(red), clip(green), clip(blue));
  into[at] = colour[0];
  into[at + 1] = CHROMA_GAIN * colour[1];
  into[at + 2] = CHROMA_GAIN * colour[2];
}

const across = new Float32Array(CELLS);

/** Blurs each plane of cells with the weights 1, 2, 1. Paint is coarse, and fine detail would count against a photo. */
function blur(planes: Float32Array): void {
  for (let start = 0; start < planes.length; start += CELLS) {
    for (let cell = 0; cell < CELLS; cell++) {
      const [at, column] = [start + cell, cell % SIDE];
      across[cell] = planes[column > 0 ? at - 1 : at] + 2 * planes[at] + planes[column < SIDE - 1 ? at + 1 : at];
    }
    for (let cell = 0; cell < CELLS; cell++) {
      const [above, below] = [cell >= SIDE ? cell - SIDE : cell, cell < CELLS - SIDE ? cell + SIDE : cell];
      planes[start + cell] = (across[above] + 2 * across[cell] + across[below]) / 16;
    }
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
    nodes[length + 4] = cells[4 * CELLS + cell] * cover * cover;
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

/** Gives a mosaic's distance, from 0 to 1, at the shift of the paint that fits it best. */
export function sketchMeasurer(layer: Layer): (mosaic: Uint8Array) => { distance: number; shift: [number, number] } {
  const placements = SHIFTS.flatMap((dy) => SHIFTS.map((dx) => place(layer, dx, dy))).filter(
    ({ nodes }) => nodes.length > 0,
  );
  const [planes, colours] = [new Float32Array(3 * CELLS), new Float32Array(3 * CELLS)];

  return (mosaic) => {
    planes.set(mosaic);
    blur(planes);
    for (let cell = 0; cell < CELLS; cell++) {
      const rgb = colourOfCell(planes[cell], planes[CELLS + cell], planes[2 * CELLS + cell]);
      writeOklab(colours, 3 * cell, rgb[0], rgb[1], rgb[2]);
    }
    let [least, best] = [Infinity, placements[0]];
    for (const placement of placements) {
      const { nodes, cost } = placement;
      const limit = least / cost;
      let sum = 0;
      for (let at = 0; at < nodes.length && sum < limit; at += 5) {
        const cell = nodes[at] | 0;
        const lightness = colours[cell] - nodes[at + 1];
        const a = colours[cell + 1] - nodes[at + 2];
        const b = colours[cell + 2] - nodes[at + 3];
        const squared = lightness * lightness + a * a + b * b;
        sum += (nodes[at + 4] * squared) / (squared + REACH * REACH);
      }
      if (sum < limit) [least, best] = [sum * cost, placement];
    }
    return { distance: Math.sqrt(least), shift: best.shift };
  };
}
