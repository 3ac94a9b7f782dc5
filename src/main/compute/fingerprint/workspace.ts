import type { CropBox } from './cropBox.ts';
import { workspaceKernel } from './generated/workspace.ts';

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

  constructor(side: number) {
    this.side = side;
    this.cells = side * side;
    // Growing the memory later would empty the view.
    this.#kernel.releaseFrom(this.#kernel.allocate(MAX_LAYERS * this.cells * 4));
    this.#floats = new Float32Array(this.#kernel.exports.memory.buffer);
    this.#addresses = new Uint32Array(this.#floats.buffer);
    this.#scratch = this.layer();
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

  /**
   * Least squares: takes from `target` all that a sum of `terms` can explain where `mask` is 1,
   * and returns the terms' weights in that sum. The terms are overwritten.
   */
  leastSquares(target: Layer, terms: Layer[], mask: Layer): number[] {
    const list = this.#scratch / 4;
    for (let index = 0; index < terms.length; index++) this.#addresses[list + index] = terms[index];
    this.#addresses[list + terms.length] = target;
    const weights = list + terms.length + 1;
    this.#kernel.exports.leastSquares(this.#scratch, terms.length, mask, this.cells, 4 * weights);
    return terms.map((_, index) => this.#floats[weights + index]);
  }
}
