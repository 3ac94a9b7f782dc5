// Reads a published ONNX file into plain layers, with its block-quantised weights as floats.
import { type Attributes, ELEMENT, modelFormat } from '../graph/onnx.ts';

export interface Constant {
  shape: number[];
  values: Float32Array;
  /** A shape, which a graph takes as integers. */
  isInteger: boolean;
}

export interface Layer {
  operator: string;
  inputs: string[];
  output: string;
  attributes: Attributes;
}

interface StoredTensor {
  name: string;
  shape: number[];
  type: number;
  floats: number[];
  bytes?: Uint8Array;
}

interface StoredNode {
  operator: string;
  inputs: string[];
  outputs: string[];
  attributes: { name: string; float?: number; int?: number; text?: string; ints: number[] }[];
}

function valuesOf({ type, floats, bytes }: StoredTensor): Float32Array {
  if (!bytes) return Float32Array.from(floats);
  // A copy, since the file does not align its numbers.
  const { buffer } = new Uint8Array(bytes);
  if (type === ELEMENT.int64) return Float32Array.from(new BigInt64Array(buffer), Number);
  return type === ELEMENT.int8 ? new Float32Array(new Int8Array(buffer)) : new Float32Array(buffer);
}

/** Each block of a row has a scale and a zero of its own. In these files every block is whole. */
function dequantise([codes, scales, zeros]: Constant[]): Constant {
  const blockSize = codes.values.length / scales.values.length;
  const values = codes.values.map((code, at) => {
    const block = Math.floor(at / blockSize);
    return (code - zeros.values[block]) * scales.values[block];
  });
  return { ...codes, values };
}

export function readPublished(file: Uint8Array): { layers: Layer[]; constants: Map<string, Constant> } {
  const format = modelFormat();
  const stored: { nodes: StoredNode[]; constants: StoredTensor[] } = format.toObject(format.decode(file), {
    longs: Number,
    arrays: true,
  }).graph;
  const constants = new Map<string, Constant>(
    stored.constants.map((tensor) => [
      tensor.name,
      { shape: tensor.shape, values: valuesOf(tensor), isInteger: tensor.type === ELEMENT.int64 },
    ]),
  );
  const layers: Layer[] = [];
  for (const { operator, inputs, outputs, attributes } of stored.nodes) {
    const known = inputs.flatMap((name) => constants.get(name) ?? []);
    if (operator === 'DequantizeLinear') {
      constants.set(outputs[0], dequantise(known));
    } else if (operator === 'Reshape' && known.length === 2) {
      constants.set(outputs[0], { ...known[0], shape: [...known[1].values] });
    } else {
      const entries = attributes.map(({ name, float, int, text, ints }) => [
        name,
        float === undefined ? (int ?? text ?? ints) : { float },
      ]);
      layers.push({ operator, inputs, output: outputs[0], attributes: Object.fromEntries(entries) });
    }
  }
  return { layers, constants };
}
