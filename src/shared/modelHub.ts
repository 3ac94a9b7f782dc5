import { TesseraError } from './errors.ts';

/** Where models are downloaded from, without a slash at the end. */
export function hubAddress(): string {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  if (!/^https?:$/.test(URL.parse(hub)?.protocol ?? '')) {
    throw new TesseraError('invalid-input', `HF_ENDPOINT must be a web address, and is ${hub}.`);
  }
  return hub;
}
