// The models that Tessera can use, and where they lie once installed.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelName } from '../../shared/contract/models.ts';
import { TesseraError } from '../../shared/errors.ts';

export interface PublishedFile {
  name: string;
  bytes: number;
  sha256: string;
  /** Where it is not the model's. */
  repository?: string;
}

export interface Model {
  title: string;
  /** What cannot be done without it, to begin a sentence. */
  purpose: string;
  licence: string;
  repository: string;
  revision: string;
  published: PublishedFile[];
  /** What installing makes of the published files. */
  prepared: string[];
}

export type Catalogue = Record<ModelName, Model>;

export const WEIGHTS = 'model.safetensors';
export const TOKENIZER = 'tokenizer.json';
/** Raise it when `graph/` builds anything else. A model prepared by another version then counts as not installed. */
const GRAPH_VERSION = 1;
export const IMAGE_GRAPH = `image-v${GRAPH_VERSION}.onnx`;
export const TEXT_GRAPH = `text-v${GRAPH_VERSION}.onnx`;

export const YUNET = 'face_detection_yunet_2023mar_int8bq.onnx';
export const SFACE = 'face_recognition_sface_2021dec_int8bq.onnx';
/** Raise it when `faces/graphs.ts` builds anything else. */
const FACE_GRAPH_VERSION = 2;
export const DETECTOR_GRAPH = `detector-v${FACE_GRAPH_VERSION}.onnx`;
export const RECOGNISER_GRAPH = `recogniser-v${FACE_GRAPH_VERSION}.onnx`;

export const CATALOGUE: Catalogue = {
  subject: {
    title: 'DINOv2-small',
    purpose: 'Searching by subject',
    licence: 'Apache-2.0',
    repository: 'facebook/dinov2-small',
    revision: 'ed25f3a31f01632728cabb09d1542f84ab7b0056',
    published: [
      { name: WEIGHTS, bytes: 88_249_960, sha256: 'ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1' },
    ],
    prepared: [IMAGE_GRAPH],
  },
  words: {
    title: 'SigLIP base',
    purpose: 'Searching by words',
    licence: 'Apache-2.0',
    repository: 'google/siglip-base-patch16-224',
    revision: '7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed',
    published: [
      { name: TOKENIZER, bytes: 2_399_357, sha256: 'c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920' },
      { name: WEIGHTS, bytes: 812_672_320, sha256: '2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8' },
    ],
    prepared: [IMAGE_GRAPH, TEXT_GRAPH, TOKENIZER],
  },
  faces: {
    title: 'YuNet and SFace',
    purpose: 'Finding people',
    licence: 'MIT and Apache-2.0',
    repository: 'opencv/face_recognition_sface',
    // The files' names carry their releases, and their hashes pin them.
    revision: 'main',
    published: [
      {
        name: YUNET,
        bytes: 122_489,
        sha256: '49f000ec501fef24739071fc7e68267d32209045b6822c0c72dce1da25726f10',
        repository: 'opencv/face_detection_yunet',
      },
      { name: SFACE, bytes: 10_667_852, sha256: 'fb143eea07838aa532d1c95df5f69899974ea0140e1fba05e94204be13ed74ee' },
    ],
    prepared: [DETECTOR_GRAPH, RECOGNISER_GRAPH],
  },
};

export function downloadBytes({ published }: Model): number {
  return published.reduce((sum, file) => sum + file.bytes, 0);
}

/** The folder appears whole or not at all: it is prepared under another name. */
export function installedFolder(modelsFolder: string, model: ModelName): string {
  return join(modelsFolder, model);
}

export function isInstalled(modelsFolder: string, model: ModelName): boolean {
  return CATALOGUE[model].prepared.every((file) => existsSync(join(installedFolder(modelsFolder, model), file)));
}

export function notInstalled(model: ModelName): TesseraError {
  const { purpose, title } = CATALOGUE[model];
  const megabytes = Math.round(downloadBytes(CATALOGUE[model]) / 1e6);
  return new TesseraError(
    'model-missing',
    `${purpose} needs the model ${title} (${megabytes} MB). Get it in Settings, or with: tessera model install ${model}`,
  );
}
