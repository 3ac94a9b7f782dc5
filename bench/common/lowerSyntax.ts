// A module hook that compiles the benchmarks as they load. Tessera's own source is measured as it is written.
import { readFileSync } from 'node:fs';
import type { LoadHook } from 'node:module';
import { transformSync } from 'rolldown/utils';
import { OLDEST_NODE_TARGET } from '../../bin/runtime.js';

const BENCHMARKS = new URL('..', import.meta.url).href;

export const load: LoadHook = (url, context, next) => {
  if (!url.startsWith(BENCHMARKS)) return next(url, context);
  const { code, errors } = transformSync(url, readFileSync(new URL(url), 'utf8'), { target: OLDEST_NODE_TARGET });
  if (errors.length > 0) throw errors[0];
  return { format: 'module', source: code, shortCircuit: true };
};
