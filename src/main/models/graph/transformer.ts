// The parts that DINOv2 and both towers of SigLIP have in common.
import { balance, type Linear, layerNorm, linear, type Norm, type Precision } from './layers.ts';
import type { Graph, Value } from './onnx.ts';

export const BLOCKS = 12;
const HEAD_WIDTH = 64;
/** Pictures are stretched to a square of this side, so that nothing at their edges is lost. */
const PICTURE_SIDE = 224;

export interface Perceptron {
  norm: Norm;
  expand: Linear;
  contract: Linear;
  /** Whether GELU is computed exactly or with tanh: whichever the model was trained with. */
  approximation: 'none' | 'tanh';
  precision: { expand: Precision; contract: Precision };
}

export interface Block {
  norm: Norm;
  /** Queries, keys and values, side by side. */
  project: Linear;
  merge: Linear;
  perceptron: Perceptron;
}

export function attend(graph: Graph, queriesKeysValues: Value[], width: number): Value {
  return graph.apply('fused.MultiHeadAttention', queriesKeysValues, { num_heads: width / HEAD_WIDTH });
}

function normThenLinear(graph: Graph, input: Value, layers: [Norm, Linear], precision: Precision): Value {
  const [norm, next] = balance(...layers);
  return linear(graph, layerNorm(graph, input, norm), next, precision);
}

export function addPerceptron(graph: Graph, tokens: Value, perceptron: Perceptron): Value {
  const { norm, expand, contract, approximation, precision } = perceptron;
  const expanded = normThenLinear(graph, tokens, [norm, expand], precision.expand);
  const activated = graph.apply('Gelu', [expanded], { approximate: approximation });
  return graph.apply('Add', [tokens, linear(graph, activated, contract, precision.contract)]);
}

function addAttention(graph: Graph, tokens: Value, { norm, project, merge }: Block): Value {
  const projected = normThenLinear(graph, tokens, [norm, project], 'int8');
  const parts = graph.applyMany(3, 'Split', [projected], { axis: 2, num_outputs: 3 });
  return graph.apply('Add', [tokens, linear(graph, attend(graph, parts, merge.bias.length), merge, 'int8')]);
}

/** Takes and gives tokens of shape [1, tokens, width]. */
export function transform(graph: Graph, input: Value, readBlock: (index: number) => Block, finalNorm: Norm): Value {
  let tokens = input;
  for (let index = 0; index < BLOCKS; index++) {
    const block = readBlock(index);
    tokens = addPerceptron(graph, addAttention(graph, tokens, block), block.perceptron);
  }
  return layerNorm(graph, tokens, finalNorm);
}

interface PatchEmbedding {
  projection: Linear;
  /** Patches along each side. */
  grid: number;
  /** Of red, green and blue in the training pictures, from 0 to 1. */
  mean: number[];
  deviation: number[];
}

/** Adds the input `pixels`, of any size, and gives one token for each patch, in reading order. */
export function embedPatches(graph: Graph, { projection, grid, mean, deviation }: PatchEmbedding): Value {
  const pixels = graph.input('pixels', 'uint8', [1, 'height', 'width', 3]);
  const planes = graph.toFloats(graph.apply('Transpose', [pixels], { perm: [0, 3, 1, 2] }));
  // Pillow's bicubic filter, which the models' own preprocessing uses.
  const square = graph.apply('Resize', [planes, '', '', graph.ints(1, 3, PICTURE_SIDE, PICTURE_SIDE)], {
    mode: 'cubic',
    cubic_coeff_a: { float: -0.5 },
    antialias: 1,
    exclude_outside: 1,
  });
  const perChannel = (shares: number[]) =>
    graph.floats(
      shares.map((share) => share * 255),
      [3, 1, 1],
    );
  const standardised = graph.apply('Div', [graph.apply('Sub', [square, perChannel(mean)]), perChannel(deviation)]);
  const side = PICTURE_SIDE / grid;
  const patches = graph.apply('Transpose', [graph.reshape(standardised, 3, grid, side, grid, side)], {
    perm: [1, 3, 0, 2, 4],
  });
  return linear(graph, graph.reshape(patches, 1, grid * grid, -1), projection, 'float');
}
