// Turns a model's published files into those that it runs from.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelName } from '../../shared/contract/models.ts';
import { IMAGE_GRAPH, TEXT_GRAPH, TOKENIZER, WEIGHTS } from './catalogue.ts';
import { buildDinov2 } from './graph/dinov2.ts';
import { buildSiglipImage, buildSiglipText } from './graph/siglip.ts';
import { readWeights } from './graph/weights.ts';

export interface Preparation {
  model: ModelName;
  from: string;
  to: string;
}

export function prepare({ model, from, to }: Preparation): void {
  const weights = readWeights(join(from, WEIGHTS));
  // Flushed, or a power cut could leave a model that looks installed and is not whole.
  const write = (name: string, bytes: Uint8Array) => writeFileSync(join(to, name), bytes, { flush: true });
  mkdirSync(to, { recursive: true });
  if (model === 'subject') {
    write(IMAGE_GRAPH, buildDinov2(weights));
  } else {
    write(IMAGE_GRAPH, buildSiglipImage(weights));
    write(TEXT_GRAPH, buildSiglipText(weights));
    write(TOKENIZER, readFileSync(join(from, TOKENIZER)));
  }
}
