// A model of SigLIP's shape with small random weights, in the published files' formats.
import { join } from 'node:path';
import { TOKENIZER, WEIGHTS } from '../../src/main/models/catalogue.ts';
import { BLOCKS } from '../../src/main/models/graph/transformer.ts';
import { seededRandom } from '../../src/shared/random.ts';
import { writeFile } from '../support/pictures.ts';

const WIDTH = 64;
const WORDS = ['<pad>', '</s>', '<unk>', '▁red', '▁bus', '▁dog'];

type Shapes = [name: string, shape: number[]][];
const layer = (name: string, inputs: number[] = [WIDTH]): Shapes => [
  [`${name}.weight`, [WIDTH, ...inputs]],
  [`${name}.bias`, [WIDTH]],
];

function tower(name: string): Shapes {
  return Array.from({ length: BLOCKS }, (_, block) => `${name}.encoder.layers.${block}`).flatMap((prefix) => [
    ...['layer_norm1', 'layer_norm2'].flatMap((norm) => layer(`${prefix}.${norm}`, [])),
    ...['q', 'k', 'v', 'out'].flatMap((part) => layer(`${prefix}.self_attn.${part}_proj`)),
    ...['fc1', 'fc2'].flatMap((part) => layer(`${prefix}.mlp.${part}`)),
  ]);
}

const SHAPES: Shapes = [
  ...tower('text_model'),
  ['text_model.embeddings.position_embedding.weight', [64, WIDTH]],
  ['text_model.embeddings.token_embedding.weight', [WORDS.length, WIDTH]],
  ...layer('text_model.final_layer_norm', []),
  ...layer('text_model.head'),
  ...tower('vision_model'),
  ...layer('vision_model.embeddings.patch_embedding', [3, 16, 16]),
  ['vision_model.embeddings.position_embedding.weight', [196, WIDTH]],
  ...['post_layernorm', 'head.layernorm'].flatMap((name) => layer(`vision_model.${name}`, [])),
  ...['attention.out_proj', 'mlp.fc1', 'mlp.fc2'].flatMap((name) => layer(`vision_model.head.${name}`)),
  ['vision_model.head.attention.in_proj_weight', [3 * WIDTH, WIDTH]],
  ['vision_model.head.attention.in_proj_bias', [3 * WIDTH]],
  ['vision_model.head.probe', [1, 1, WIDTH]],
];

export function publishTinySiglip(folder: string) {
  const random = seededRandom(1);
  const header = {};
  let offset = 0;
  const tensors = SHAPES.map(([name, shape]) => {
    const length = shape.reduce((product, axis) => product * axis);
    const centre = /norm\d?\.weight/.test(name) ? 1 : 0;
    header[name] = { dtype: 'F32', shape, data_offsets: [offset, offset + 4 * length] };
    offset += 4 * length;
    return Buffer.from(Float32Array.from({ length }, () => centre + (random() - 0.5) / 4).buffer);
  });
  const json = Buffer.from(JSON.stringify(header));
  writeFile(
    join(folder, WEIGHTS),
    Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...tensors]),
  );
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: 'Lowercase' },
    pre_tokenizer: { type: 'Metaspace', replacement: '▁', prepend_scheme: 'always' },
    post_processor: null,
    decoder: null,
    model: { type: 'Unigram', unk_id: 2, vocab: WORDS.map((word) => [word, -1]) },
  };
  writeFile(join(folder, TOKENIZER), JSON.stringify(tokenizer));
}
