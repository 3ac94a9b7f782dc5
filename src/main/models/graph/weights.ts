// Reads a safetensors file: the length of a JSON header, the header, then the tensors' bytes.
import { closeSync, openSync, readSync } from 'node:fs';

interface Tensor {
  shape: number[];
  values: Float32Array;
}

/** Gives a model's tensor by its published name. */
export type Weights = (name: string) => Tensor;

type Header = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] } | undefined>;

function readRange(path: string, start: number, end: number): ArrayBuffer {
  const bytes = new Uint8Array(end - start);
  const file = openSync(path, 'r');
  try {
    if (readSync(file, bytes, { position: start }) < bytes.length) throw new Error(`${path} ends too early`);
    return bytes.buffer;
  } finally {
    closeSync(file);
  }
}

/** Each tensor is read when asked for, so that a large file is never in memory whole. */
export function readWeights(path: string): Weights {
  const dataStart = 8 + new DataView(readRange(path, 0, 8)).getUint32(0, true);
  const header: Header = JSON.parse(new TextDecoder().decode(readRange(path, 8, dataStart)));
  return (name) => {
    const entry = header[name];
    if (entry?.dtype !== 'F32') throw new Error(`${path} has no tensor of floats named ${name}`);
    const [start, end] = entry.data_offsets;
    return { shape: entry.shape, values: new Float32Array(readRange(path, dataStart + start, dataStart + end)) };
  };
}
