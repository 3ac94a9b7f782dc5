import type { CropBox } from './cropBox.ts';
import { workspaceKernel } from './generated/workspace.ts';
import { FLIPPED, MIRRORED, TRANSPOSED } from './key.ts';
import { NEUTRAL } from './miniature.ts';

/** The address of a square of floats. */
export type Layer = number;

const MAX_LAYERS = 24;

/** Arithmetic on square layers of one size. */
export class Workspace {
  readonly side: number;
  readonly cells: number;
  readonly #kernel = workspaceKernel();
  readonly #floats: Float32Array;
  readonly #addresses: Uint32Array;
  readonly #scratch: Layer;
  readonly #weights: Float32Array;

  constructor(side: number) {
    this.side = side;
    this.cells = side * side;
    // Growing the memory later would empty the view.
    this.#kernel.releaseFrom(this.#kernel.allocate(MAX_LAYERS * this.cells * 4));
    this.#floats = new Float32Array(this.#kernel.exports.memory.buffer);
    this.#addresses = new Uint32Array(this.#floats.buffer);
    this.#scratch = this.layer();
    this.#weights = this.values(this.layer());
  }

  layer(valueAt?: (x: number, y: number) => number): Layer {
    const layer = this.#kernel.allocate(this.cells * 4);
    if (valueAt)
      this.values(layer).set(
        Array.from({ length: this.cells }, (_, cell) => valueAt(cell % this.side, Math.floor(cell / this.side))),
      );
    return layer;
  }

  layers<Name extends string>(...names: Name[]): Record<Name, Layer> {
    return Object.fromEntries(names.map((name) => [name, this.layer()])) as Record<Name, Layer>;
  }

  /** Fills `target` with the square of bytes at `start`, turned to an orientation, as levels about zero. */
  unpack(bytes: Uint8Array, start: number, side: number, orientation: number, target: Layer): void {
    this.#kernel.memory.set(bytes.subarray(start, start + side * side), this.#scratch);
    let origin = this.#scratch;
    let across = orientation & TRANSPOSED ? side : 1;
    let down = orientation & TRANSPOSED ? 1 : side;
    if (orientation & MIRRORED) [origin, across] = [origin + (side - 1) * across, -across];
    if (orientation & FLIPPED) [origin, down] = [origin + (side - 1) * down, -down];
    this.#kernel.exports.unpack(origin, across, down, side, NEUTRAL, target);
  }

  copy(source: Layer, target: Layer): void {
    this.#floats.copyWithin(target / 4, source / 4, source / 4 + this.cells);
  }

  /** 1 within the edges, which are in cells, and 0 outside. */
  drawMask(target: Layer, [left, top, right, bottom]: CropBox): void {
    this.#kernel.exports.drawMask(target, this.side, left, top, right, bottom);
  }

  values(layer: Layer): Float32Array {
    return this.#floats.subarray(layer / 4, layer / 4 + this.cells);
  }

  /** Fills `target` with a crop of `source`, a square of `sourceSide` cells. */
  stretch(source: Layer, sourceSide: number, [left, top, right, bottom]: CropBox, target: Layer): void {
    this.#kernel.exports.stretch(source, sourceSide, left, top, right, bottom, target, this.side, this.#scratch);
  }

  multiply(first: Layer, second: Layer, target: Layer): void {
    this.#kernel.exports.multiply(first, second, target, this.cells);
  }

  dot(first: Layer, second: Layer): number {
    return this.#kernel.exports.dot(first, second, this.cells);
  }

  differentiate(source: Layer, along: 'x' | 'y', slope: Layer, curve: Layer): void {
    this.#kernel.exports.differentiate(source, along === 'x' ? 1 : this.side, slope, curve, this.cells);
  }

  addScaled(source: Layer, scale: number, target: Layer): void {
    this.#kernel.exports.addScaled(source, scale, target, this.cells);
  }

  /** For each block of 4 × 4 cells within the mask, the squares of their diagonal differences. `target` receives them. */
  blockRoughness(source: Layer, mask: Layer, target: Layer): Float32Array {
    this.#kernel.exports.blockRoughness(source, mask, this.side, target);
    return this.#floats.subarray(target / 4, target / 4 + this.cells / 16);
  }

  /** The weights of the sum of `terms` that is nearest to `target` where `mask` is 1. They last until the next call. */
  leastSquares(target: Layer, terms: Layer[], mask: Layer): Float32Array {
    const list = this.#scratch / 4;
    for (let index = 0; index < terms.length; index++) this.#addresses[list + index] = terms[index];
    this.#addresses[list + terms.length] = target;
    this.#kernel.exports.leastSquares(this.#scratch, terms.length, mask, this.cells, this.#weights.byteOffset);
    return this.#weights;
  }

  /** Of a term of the last least squares, or of the target after them: what the terms before it do not explain. */
  unexplainedEnergy(index: number): number {
    return this.#kernel.exports.unexplainedEnergy(index);
  }
}
