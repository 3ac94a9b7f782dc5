import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { TesseraError } from '../../shared/errors.ts';
import { TEXT_GRAPH, TOKENIZER } from './catalogue.ts';
import { loadOnce, runGraph } from './runtime.ts';

/** SigLIP was trained on texts padded to this length with the token that ends them. */
const LENGTH = 64;
const END = 1;
const UNKNOWN = 2;
const SPACE = 262;

export async function tokenise(modelsFolder: string, phrase: string): Promise<Int32Array> {
  const tokenizer = await loadOnce(
    { modelsFolder, model: 'words', file: TOKENIZER },
    async (path) => new Tokenizer(JSON.parse(await readFile(path, 'utf8')), {}),
  );
  const { ids } = tokenizer.encode(phrase, { add_special_tokens: false });
  if (ids.every((id) => id === UNKNOWN || id === SPACE)) {
    throw new TesseraError(
      'invalid-input',
      `“${phrase}” has no words that the model knows. It understands English best.`,
    );
  }
  const padded = new Int32Array(LENGTH).fill(END);
  padded.set(ids.slice(0, LENGTH - 1));
  return padded;
}

export async function embedPhrase(modelsFolder: string, phrase: string): Promise<Float32Array> {
  return runGraph({ modelsFolder, model: 'words', file: TEXT_GRAPH }, await tokenise(modelsFolder, phrase), [
    1,
    LENGTH,
  ]);
}
