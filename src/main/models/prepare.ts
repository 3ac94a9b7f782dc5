// Turns a model's published files into those that it runs from.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelName } from '../../shared/contract/models.ts';
import {
  DETECTOR_GRAPH,
  IMAGE_GRAPH,
  RECOGNISER_GRAPH,
  SFACE,
  TEXT_GRAPH,
  TOKENIZER,
  WEIGHTS,
  YUNET,
} from './catalogue.ts';
import { buildDetector, buildRecogniser } from './faces/graphs.ts';
import { buildDinov2 } from './graph/dinov2.ts';
import { buildSiglipImage, buildSiglipText } from './graph/siglip.ts';
import { readWeights } from './graph/weights.ts';

export interface Preparation {
  model: ModelName;
  from: string;
  to: string;
}

export function prepare({ model, from, to }: Preparation): void {
  // Flushed, or a power cut could leave a model that looks installed and is not whole.
  const write = (name: string, bytes: Uint8Array) => writeFileSync(join(to, name), bytes, { flush: true });
  mkdirSync(to, { recursive: true });
  if (model === 'faces') {
    write(DETECTOR_GRAPH, buildDetector(readFileSync(join(from, YUNET))));
    write(RECOGNISER_GRAPH, buildRecogniser(readFileSync(join(from, SFACE))));
    return;
  }
  const weights = readWeights(join(from, WEIGHTS));
  if (model === 'subject') {
    write(IMAGE_GRAPH, buildDinov2(weights));
  } else {
    write(IMAGE_GRAPH, buildSiglipImage(weights));
    write(TEXT_GRAPH, buildSiglipText(weights));
    write(TOKENIZER, readFileSync(join(from, TOKENIZER)));
  }
}
