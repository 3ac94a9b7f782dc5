import { GRID } from '../../compute/embedding/segments.ts';
import { joinLinear, readLinear, scaleOutputs } from './layers.ts';
import { Graph, type Value } from './onnx.ts';
import { type Block, embedPatches, transform } from './transformer.ts';
import type { Weights } from './weights.ts';

function readBlock(weights: Weights, index: number): Block {
  const layer = (name: string) => readLinear(weights, `encoder.layer.${index}.${name}`);
  const layerScale = (number: number) => weights(`encoder.layer.${index}.layer_scale${number}.lambda1`).values;
  // Rounding the first perceptron does as much harm to the patch tokens as rounding all else.
  const precision = index === 0 ? 'float' : 'int8';
  return {
    norm: layer('norm1'),
    project: joinLinear(['query', 'key', 'value'].map((name) => layer(`attention.attention.${name}`))),
    merge: scaleOutputs(layer('attention.output.dense'), layerScale(1)),
    perceptron: {
      norm: layer('norm2'),
      expand: layer('mlp.fc1'),
      contract: scaleOutputs(layer('mlp.fc2'), layerScale(2)),
      approximation: 'none',
      precision: { expand: precision, contract: precision },
    },
  };
}

/** The position embeddings were trained on a finer grid. The runtime resizes them once, on loading. */
function resizePositions(graph: Graph, trained: Float32Array, width: number): Value {
  const side = Math.sqrt(trained.length / width);
  const planes = graph.apply('Transpose', [graph.floats(trained, [1, side, side, width])], { perm: [0, 3, 1, 2] });
  const resized = graph.apply('Resize', [planes, '', '', graph.ints(1, width, GRID, GRID)], { mode: 'cubic' });
  return graph.apply('Transpose', [graph.reshape(resized, 1, width, -1)], { perm: [0, 2, 1] });
}

/** Pixels to the class token, followed by the token of each patch. */
export function buildDinov2(weights: Weights): Uint8Array {
  const graph = new Graph();
  const patches = embedPatches(graph, {
    projection: readLinear(weights, 'embeddings.patch_embeddings.projection'),
    grid: GRID,
    mean: [0.485, 0.456, 0.406],
    deviation: [0.229, 0.224, 0.225],
  });
  const positions = weights('embeddings.position_embeddings').values;
  const classToken = weights('embeddings.cls_token').values.map((value, channel) => value + positions[channel]);
  const width = classToken.length;
  const placed = graph.apply('Add', [patches, resizePositions(graph, positions.subarray(width), width)]);
  const tokens = graph.apply('Concat', [graph.floats(classToken, [1, 1, width]), placed], { axis: 1 });
  return graph.encode(transform(graph, tokens, (index) => readBlock(weights, index), readLinear(weights, 'layernorm')));
}
