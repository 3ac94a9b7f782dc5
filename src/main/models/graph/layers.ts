// The layers with weights that transformers are made of.
import type { Graph, Value } from './onnx.ts';
import type { Weights } from './weights.ts';

/** y = weight · x + bias, with one row of `weight` for each output. */
export interface Linear {
  weight: Float32Array;
  bias: Float32Array;
}

/** A layer norm's gain and offset for each channel. */
export type Norm = Linear;

export type Precision = 'float' | 'int8';

/**
 * Processors without VNNI add pairs of byte products in 16 bits. With activations of up to 255, weights of up to 64
 * cannot overflow that, so every processor computes the same sums.
 */
const MAX_WEIGHT = 64;
const EPSILON = 1e-6;

export function readLinear(weights: Weights, name: string): Linear {
  return { weight: weights(`${name}.weight`).values, bias: weights(`${name}.bias`).values };
}

/** One layer that gives the outputs of several of the same shape, side by side. */
export function joinLinear(layers: Linear[]): Linear {
  const join = (parts: Float32Array[]) => {
    const joined = new Float32Array(parts.length * parts[0].length);
    for (const [index, part] of parts.entries()) joined.set(part, index * part.length);
    return joined;
  };
  return { weight: join(layers.map((layer) => layer.weight)), bias: join(layers.map((layer) => layer.bias)) };
}

export function scaleOutputs({ weight, bias }: Linear, scales: Float32Array): Linear {
  const inputs = weight.length / bias.length;
  return {
    weight: weight.map((value, index) => value * scales[Math.floor(index / inputs)]),
    bias: bias.map((value, output) => value * scales[output]),
  };
}

/**
 * Activations are rounded on one scale, so a few loud channels would drown the rest. This moves part of each channel's
 * loudness from the norm into the next layer's weights (as SmoothQuant does), which leaves their product as it was.
 */
export function balance(norm: Norm, next: Linear): [Norm, Linear] {
  const channels = norm.weight.length;
  const scales = norm.weight.map((gain, channel) => {
    let squares = 0;
    for (let at = channel; at < next.weight.length; at += channels) squares += next.weight[at] ** 2;
    const loudness = Math.abs(gain) + Math.abs(norm.bias[channel]) / 3;
    return Math.sqrt((loudness + 1e-4) / (Math.sqrt(squares / next.bias.length) + 1e-6));
  });
  const quieten = (value: number, channel: number) => value / scales[channel];
  return [
    { weight: norm.weight.map(quieten), bias: norm.bias.map(quieten) },
    { weight: next.weight.map((value, at) => value * scales[at % channels]), bias: next.bias },
  ];
}

/** Rounds each row to whole multiples of a step of its own, and transposes, as the runtime wants it. */
export function quantiseRows(weight: Float32Array, rows: number): { codes: Int8Array; steps: Float32Array } {
  const columns = weight.length / rows;
  const codes = new Int8Array(weight.length);
  const steps = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    let largest = 1e-20;
    for (let column = 0; column < columns; column++)
      largest = Math.max(largest, Math.abs(weight[row * columns + column]));
    steps[row] = largest / MAX_WEIGHT;
    for (let column = 0; column < columns; column++) {
      codes[column * rows + row] = Math.round(weight[row * columns + column] / steps[row]);
    }
  }
  return { codes, steps };
}

export function linear(graph: Graph, input: Value, { weight, bias }: Linear, precision: Precision): Value {
  const [outputs, inputs] = [bias.length, weight.length / bias.length];
  if (precision === 'float') {
    const transposed = graph.apply('Transpose', [graph.floats(weight, [outputs, inputs])]);
    return graph.apply('Add', [graph.apply('MatMul', [input, transposed]), graph.floats(bias)]);
  }
  const { codes, steps } = quantiseRows(weight, outputs);
  const matrix = graph.signedBytes(codes, [inputs, outputs]);
  return graph.apply('fused.DynamicQuantizeMatMul', [input, matrix, graph.floats(steps), '', graph.floats(bias)]);
}

export function layerNorm(graph: Graph, input: Value, { weight, bias }: Norm): Value {
  return graph.apply('LayerNormalization', [input, graph.floats(weight), graph.floats(bias)], {
    epsilon: { float: EPSILON },
  });
}
