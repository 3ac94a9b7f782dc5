// YuNet and SFace as ONNX Runtime can run them. Both take RGB bytes, row by row.
import { type Linear, linear, scaleOutputs } from '../graph/layers.ts';
import { Graph, type Value } from '../graph/onnx.ts';
import { type Constant, type Layer, readPublished } from './published.ts';

const CHANNELS_FIRST = { perm: [0, 3, 1, 2] };
const CHANNELS_LAST = { perm: [0, 2, 3, 1] };
/** A layer with this many inputs runs faster in integers, although its tensor must change layout for that. */
const WIDE_INPUTS = 256;

/**
 * As slope × x + (1 − slope) × relu(x), with each product a convolution. The runtime's own PRelu has no SIMD, and
 * takes the tensor out of the layout that convolutions use, which more than doubles SFace's time.
 */
function parametricRelu(graph: Graph, input: Value, { values: slopes }: Constant): Value {
  const times = (value: Value, factors: Float32Array) =>
    graph.apply('Conv', [value, graph.floats(factors, [factors.length, 1, 1, 1])], { group: factors.length });
  const complements = slopes.map((slope) => 1 - slope);
  return graph.apply('Add', [times(input, slopes), times(graph.apply('Relu', [input]), complements)]);
}

/** A layer and the batch norm after it, as one layer. */
function withBatchNorm([weights, biases]: Constant[], norm: Layer, constants: Map<string, Constant>): Linear {
  const [gain, offset, mean, variance] = norm.inputs.slice(1).map((name) => (constants.get(name) as Constant).values);
  const { float: epsilon } = norm.attributes.epsilon as { float: number };
  const scales = gain.map((value, channel) => value / Math.sqrt(variance[channel] + epsilon));
  const centred = mean.map((value, channel) => (biases?.values[channel] ?? 0) - value);
  const { weight, bias } = scaleOutputs({ weight: weights.values, bias: centred }, scales);
  return { weight, bias: bias.map((value, channel) => value + offset[channel]) };
}

/** A 1 × 1 convolution is a linear layer over the channels of each pixel. */
function inIntegers(graph: Graph, operator: string, input: Value, layer: Linear): Value {
  if (operator === 'Gemm') return linear(graph, input, layer, 'int8');
  const pixels = graph.apply('Transpose', [input], CHANNELS_LAST);
  return graph.apply('Transpose', [linear(graph, pixels, layer, 'int8')], CHANNELS_FIRST);
}

/** Copies a published graph's layers on to `input`, and returns a look-up of what each gives. */
function copyLayers(graph: Graph, published: ReturnType<typeof readPublished>, input: [name: string, value: Value]) {
  const values = new Map([input]);
  function valueFor(name: string): Value {
    const constant = published.constants.get(name);
    if (!constant) return values.get(name) as Value;
    if (constant.values.length === 0) return '';
    return constant.isInteger ? graph.ints(...constant.values) : graph.floats(constant.values, constant.shape);
  }
  const layers = published.layers.values();
  for (const { operator, inputs, output, attributes } of layers) {
    if (operator === 'Constant') continue;
    const parameters = inputs.slice(1).flatMap((name) => published.constants.get(name) ?? []);
    if (parameters[0]?.shape[1] >= WIDE_INPUTS) {
      // In SFace these are the 1 × 1 convolutions and the last layer, and a batch norm follows each.
      const norm = layers.next().value as Layer;
      const layer = withBatchNorm(parameters, norm, published.constants);
      values.set(norm.output, inIntegers(graph, operator, valueFor(inputs[0]), layer));
    } else if (operator === 'Dropout') values.set(output, valueFor(inputs[0]));
    else if (operator === 'PRelu')
      values.set(output, parametricRelu(graph, valueFor(inputs[0]), published.constants.get(inputs[1]) as Constant));
    else values.set(output, graph.apply(operator, inputs.map(valueFor), attributes));
  }
  return valueFor;
}

/** YuNet was trained on BGR, which its first layer's weights make up for. */
function swapRedAndBlue({ values, shape }: Constant): void {
  const plane = shape[2] * shape[3];
  for (let red = 0; red < values.length; red += 3 * plane) {
    const first = values.slice(red, red + plane);
    values.copyWithin(red, red + 2 * plane, red + 3 * plane).set(first, red + 2 * plane);
  }
}

/**
 * Takes any picture whose sides are multiples of 32. Gives a row of 16 for each cell of 8, then 16, then 32 pixels: two
 * scores, a box, and five landmarks.
 */
export function buildDetector(file: Uint8Array): Uint8Array {
  const [graph, published] = [new Graph(), readPublished(file)];
  swapRedAndBlue(published.constants.get(published.layers[0].inputs[1]) as Constant);
  const pixels = graph.apply('Transpose', [graph.input('pixels', 'uint8', [1, 'height', 'width', 3])], CHANNELS_FIRST);
  const valueFor = copyLayers(graph, published, ['input', graph.toFloats(pixels)]);
  const levels = [8, 16, 32].map((stride) =>
    graph.apply(
      'Concat',
      ['cls', 'obj', 'bbox', 'kps'].map((head) => valueFor(`${head}_${stride}`)),
      { axis: 2 },
    ),
  );
  return graph.encode(graph.apply('Concat', levels, { axis: 1 }));
}

/** Takes an aligned face of 112 × 112, and gives its 128 numbers. */
export function buildRecogniser(file: Uint8Array): Uint8Array {
  const graph = new Graph();
  const pixels = graph.apply('Transpose', [graph.input('pixels', 'uint8', [1, 112, 112, 3])], CHANNELS_FIRST);
  return graph.encode(copyLayers(graph, readPublished(file), ['data', graph.toFloats(pixels)])('fc1'));
}
