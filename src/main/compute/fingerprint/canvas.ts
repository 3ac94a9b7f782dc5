import type { Frame } from './frame.ts';
import { planesKernel } from './generated/planes.ts';

/** The address of a square of floats. */
export type Plane = number;

const MAX_PLANES = 24;

/** Arithmetic on square planes of one size. */
export class Canvas {
  readonly side: number;
  readonly cells: number;
  readonly #kernel = planesKernel();
  readonly #floats: Float32Array;
  readonly #addresses: Uint32Array;
  readonly #scratch: Plane;

  constructor(side: number) {
    this.side = side;
    this.cells = side * side;
    // Growing the memory later would empty the view.
    this.#kernel.releaseFrom(this.#kernel.allocate(MAX_PLANES * this.cells * 4));
    this.#floats = new Float32Array(this.#kernel.exports.memory.buffer);
    this.#addresses = new Uint32Array(this.#floats.buffer);
    this.#scratch = this.plane();
  }

  plane(valueAt?: (x: number, y: number) => number): Plane {
    const plane = this.#kernel.allocate(this.cells * 4);
    if (valueAt)
      this.values(plane).set(
        Array.from({ length: this.cells }, (_, cell) => valueAt(cell % this.side, Math.floor(cell / this.side))),
      );
    return plane;
  }

  planes<Name extends string>(...names: Name[]): Record<Name, Plane> {
    return Object.fromEntries(names.map((name) => [name, this.plane()])) as Record<Name, Plane>;
  }

  copy(source: Plane, target: Plane): void {
    this.#floats.copyWithin(target / 4, source / 4, source / 4 + this.cells);
  }

  /** 1 within the edges, which are in cells, and 0 outside. */
  drawMask(target: Plane, [left, top, right, bottom]: Frame): void {
    this.#kernel.exports.drawMask(target, this.side, left, top, right, bottom);
  }

  values(plane: Plane): Float32Array {
    return this.#floats.subarray(plane / 4, plane / 4 + this.cells);
  }

  /** Fills `target` with a frame of `source`, a square of `sourceSide` cells. */
  stretch(source: Plane, sourceSide: number, [left, top, right, bottom]: Frame, target: Plane): void {
    this.#kernel.exports.stretch(source, sourceSide, left, top, right, bottom, target, this.side, this.#scratch);
  }

  multiply(first: Plane, second: Plane, target: Plane): void {
    this.#kernel.exports.multiply(first, second, target, this.cells);
  }

  dot(first: Plane, second: Plane): number {
    return this.#kernel.exports.dot(first, second, this.cells);
  }

  differentiate(source: Plane, along: 'x' | 'y', slope: Plane, curve: Plane): void {
    this.#kernel.exports.differentiate(source, along === 'x' ? 1 : this.side, slope, curve, this.cells);
  }

  /**
   * Least squares: takes from `target` all that a sum of `terms` can explain where `mask` is 1,
   * and returns the terms' weights in that sum. The terms are spoilt.
   */
  leastSquares(target: Plane, terms: Plane[], mask: Plane): number[] {
    const list = this.#scratch / 4;
    for (let index = 0; index < terms.length; index++) this.#addresses[list + index] = terms[index];
    this.#addresses[list + terms.length] = target;
    const weights = list + terms.length + 1;
    this.#kernel.exports.leastSquares(this.#scratch, terms.length, mask, this.cells, 4 * weights);
    return terms.map((_, index) => this.#floats[weights + index]);
  }
}
