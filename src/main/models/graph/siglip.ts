// SigLIP's two towers, which put a picture and its description at nearly the same vector.
import { joinLinear, linear, readLinear } from './layers.ts';
import { Graph } from './onnx.ts';
import { addPerceptron, attend, type Block, embedPatches, type Perceptron, transform } from './transformer.ts';
import type { Weights } from './weights.ts';

/** Bytes cannot hold the outliers in the first perceptron, nor those in any hidden layer of the text tower. */
function precisionOf(tower: string, block: number): Perceptron['precision'] {
  const expand = block === 0 ? 'float' : 'int8';
  return { expand, contract: tower === 'text_model' ? 'float' : expand };
}

function readPerceptron(
  weights: Weights,
  prefix: string,
  norm: string,
  precision: Perceptron['precision'],
): Perceptron {
  return {
    norm: readLinear(weights, `${prefix}.${norm}`),
    expand: readLinear(weights, `${prefix}.mlp.fc1`),
    contract: readLinear(weights, `${prefix}.mlp.fc2`),
    approximation: 'tanh',
    precision,
  };
}

function readBlock(weights: Weights, tower: string, index: number): Block {
  const prefix = `${tower}.encoder.layers.${index}`;
  const attention = (name: string) => readLinear(weights, `${prefix}.self_attn.${name}_proj`);
  return {
    norm: readLinear(weights, `${prefix}.layer_norm1`),
    project: joinLinear(['q', 'k', 'v'].map(attention)),
    merge: attention('out'),
    perceptron: readPerceptron(weights, prefix, 'layer_norm2', precisionOf(tower, index)),
  };
}

/** Pixels to a vector. */
export function buildSiglipImage(weights: Weights): Uint8Array {
  const graph = new Graph();
  const positions = weights('vision_model.embeddings.position_embedding.weight');
  const [patchCount, width] = positions.shape;
  const patches = embedPatches(graph, {
    projection: readLinear(weights, 'vision_model.embeddings.patch_embedding'),
    grid: Math.sqrt(patchCount),
    mean: [0.5, 0.5, 0.5],
    deviation: [0.5, 0.5, 0.5],
  });
  const tokens = transform(
    graph,
    graph.apply('Add', [patches, graph.floats(positions.values, positions.shape)]),
    (index) => readBlock(weights, 'vision_model', index),
    readLinear(weights, 'vision_model.post_layernorm'),
  );

  // One learned token, the probe, pools the patches by attending to them.
  const head = 'vision_model.head';
  const [weight, bias] = ['weight', 'bias'].map((name) => weights(`${head}.attention.in_proj_${name}`).values);
  const probe = graph.floats(weights(`${head}.probe`).values, [1, 1, width]);
  const queryKeysValues = [probe, tokens, tokens].map((input, part) => {
    const third = (values: Float32Array) =>
      values.subarray((part * values.length) / 3, ((part + 1) * values.length) / 3);
    return linear(graph, input, { weight: third(weight), bias: third(bias) }, 'float');
  });
  const merge = readLinear(weights, `${head}.attention.out_proj`);
  const pooled = linear(graph, attend(graph, queryKeysValues, width), merge, 'float');
  const perceptron = readPerceptron(weights, head, 'layernorm', { expand: 'int8', contract: 'int8' });
  return graph.encode(addPerceptron(graph, pooled, perceptron));
}

/** The ids of a phrase's tokens, padded to the full length, to a vector. */
export function buildSiglipText(weights: Weights): Uint8Array {
  const graph = new Graph();
  const positions = weights('text_model.embeddings.position_embedding.weight');
  const vocabulary = weights('text_model.embeddings.token_embedding.weight');
  const [length] = positions.shape;
  const words = graph.apply('Gather', [
    graph.floats(vocabulary.values, vocabulary.shape),
    graph.input('ids', 'int32', [1, length]),
  ]);
  const tokens = transform(
    graph,
    graph.apply('Add', [words, graph.floats(positions.values, positions.shape)]),
    (index) => readBlock(weights, 'text_model', index),
    readLinear(weights, 'text_model.final_layer_norm'),
  );
  const last = graph.apply('Gather', [tokens, graph.ints(length - 1)], { axis: 1 });
  return graph.encode(linear(graph, last, readLinear(weights, 'text_model.head'), 'float'));
}
